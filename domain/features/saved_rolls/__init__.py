"""Dice that are kept on a sheet under a name."""
