"""The rules of what every game gets, one mechanism to a module."""
