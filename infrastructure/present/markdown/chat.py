"""Entries as the lines of a chat message."""

from rollbook.domain.kernel.text import in_words
from rollbook.domain.views.entries import EntryView
from rollbook.infrastructure.present.markdown.escaping import plain

LONGEST_LINE = 900
"""Before its marks are escaped, which can double it."""


def chat_line(view: EntryView, *, worded: bool = True) -> str:
    """The receipt comes first, and begins with the entry's number."""
    text = " ".join(in_words(view.line).split())
    text = text if len(text) <= LONGEST_LINE else text[: LONGEST_LINE - 1] + "…"
    return f"`{view.receipt}` {plain(text)}" if worded else f"`{view.receipt}`"
