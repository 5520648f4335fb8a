"""Text for a page: which of its numbers name entries, and the words for what a terminal shows as it is typed.

Both are marked while a sentence is put together, so they follow it into any language. The marks are lone surrogates,
which no stored text can hold. They never leave the views: `spans` and `plain` take them out.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Spans = tuple[str | int, ...]
"""A text in pieces, of which each number is that of an entry."""

_REFERENCE = "\ud800"
_TYPED = "\ud801([^\ud802]*)\ud802([^\ud803]*)\ud803"
_marking = ContextVar("marking", default=False)


@contextmanager
def marking() -> Iterator[None]:
    token = _marking.set(True)
    try:
        yield
    finally:
        _marking.reset(token)


def is_marking() -> bool:
    return _marking.get()


def reference(entry: int | None) -> str:
    return f"{_REFERENCE}{entry}{_REFERENCE}" if entry and _marking.get() else str(entry)


def worded(typed: str, words: str) -> str:
    """`typed` on a terminal, where the GM may want to type it again, and `words` on a page."""
    return f"\ud801{typed}\ud802{words}\ud803" if _marking.get() else typed


def plain(marked: str) -> str:
    """As it would have been with no marking."""
    return marked if marked.isascii() else re.sub(_TYPED, r"\1", marked).replace(_REFERENCE, "")


def spans(marked: str) -> Spans:
    if marked.isascii():
        return (marked,) if marked else ()
    pieces = re.sub(_TYPED, r"\2", marked).split(_REFERENCE)
    return tuple([int(piece) if at % 2 else piece for at, piece in enumerate(pieces) if piece])


def unlinked(text: Spans) -> str:
    return "".join(map(str, text))
