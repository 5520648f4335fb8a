"""The words and meters of the mechanisms that every game gets."""
