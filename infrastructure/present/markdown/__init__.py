"""A session in Markdown: its full history, or its story."""
