"""The rules, with no I/O, clock or randomness of their own. Internal."""
