"""Reading the lines of the mechanisms that every game gets."""
