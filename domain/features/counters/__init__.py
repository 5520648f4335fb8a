"""Stats with a maximum, which are spent and rested."""
