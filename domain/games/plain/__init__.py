"""Ordinary dice, for every other game."""
