"""Dice expressions: parsing, rolling and exact odds."""
