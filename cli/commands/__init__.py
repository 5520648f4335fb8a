"""The commands that take over a terminal. `infrastructure/commands/declared.py` has their parameters."""
