"""The rules of a file game: its check, and what it puts on a new table and a new sheet."""
