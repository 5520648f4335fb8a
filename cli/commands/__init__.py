"""What each command does. `cli/group.py` says how it is typed."""
