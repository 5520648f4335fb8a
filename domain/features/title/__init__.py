"""An evening's title."""
