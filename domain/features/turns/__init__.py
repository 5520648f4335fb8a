"""Initiative, and the order of turns."""
