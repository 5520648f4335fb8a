"""Entries as bytes: canonical events, the hash chain, seals, receipts and JSON Lines."""
