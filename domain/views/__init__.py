"""The log put into words and plain data, for the terminal and every export."""
