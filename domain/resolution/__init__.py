"""From an attempt to its result."""
