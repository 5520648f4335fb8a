"""Athkri with a poker deck."""
