"""Text that stays text in Markdown."""

import re

from rollbook.domain.kernel.text import in_words

_MARKS = re.compile(r"[\\`*_\[\]|~#$@&<>]|(?<=\w):(?=//)|(?<=www)\.")
"""CommonMark and Discord both take a backslash before any of these. Discord shows an entity as typed."""


def plain(text: str) -> str:
    """In words, as on a page. It never begins a line, so marks that work only there need no escape."""
    return _MARKS.sub(r"\\\g<0>", " ".join(in_words(text).split()))
