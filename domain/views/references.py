"""Text for a page: which of its numbers name entries, and the words for what a terminal shows as it is typed.

Both are marked while a sentence is put together, so they follow it into any language. The marks are lone surrogates,
which no stored text can hold. They never leave the views: `spans` and `plain` take them out.
"""

import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import Literal

Spans = tuple[str | int, ...]
"""A text in pieces, of which each number is that of an entry."""

_REFERENCE = "\ud800"
_TYPED = "\ud801([^\ud802]*)\ud802([^\ud803]*)\ud803"
_Form = Literal["typed", "marked", "words"]
_form: ContextVar[_Form] = ContextVar("form", default="typed")


def marking() -> AbstractContextManager[None]:
    """Gives text that holds both forms, and its references."""
    return _taking("marked")


def in_words() -> AbstractContextManager[None]:
    """Gives text as a page has it, with no marks."""
    return _taking("words")


@contextmanager
def _taking(form: _Form) -> Iterator[None]:
    token = _form.set(form)
    try:
        yield
    finally:
        _form.reset(token)


def wants_words() -> bool:
    return _form.get() != "typed"


def reference(entry: int | None) -> str:
    return f"{_REFERENCE}{entry}{_REFERENCE}" if entry and _form.get() == "marked" else str(entry)


def worded(typed: str, words: str) -> str:
    """`typed` on a terminal, in JSON and in a CSV file, where a GM may type it again or a script match on it."""
    if _form.get() == "marked":
        return f"\ud801{typed}\ud802{words}\ud803"
    return words if wants_words() else typed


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
