"""Conditions on a character, which may count down."""
