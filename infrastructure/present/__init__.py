"""Laying the views out: as text, JSON, HTML, Markdown and CSV."""
