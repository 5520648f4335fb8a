"""Simbran's rules."""
