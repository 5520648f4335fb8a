"""Decks of named cards, and hands."""
