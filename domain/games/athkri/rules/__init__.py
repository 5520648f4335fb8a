"""Athkri's rules."""
