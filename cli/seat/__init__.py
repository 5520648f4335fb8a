"""`join` in a terminal: its lines, its prompt, and lines from a pipe."""
