"""A session as a file: JSON Lines, Markdown, CSV or one web page."""
