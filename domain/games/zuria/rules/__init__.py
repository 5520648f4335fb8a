"""Jaun Zuria's rules. Numbers in brackets are sections of the game's text."""
