"""Exact chances, found by running the real rules."""
