"""Checking a session: its chain, receipts, rules and dice."""
