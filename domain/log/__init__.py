"""The log of one session: entries, corrections and secrets."""
