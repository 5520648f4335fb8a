"""What every game gets, a folder for each."""
