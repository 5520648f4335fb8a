"""Text that a page shows otherwise than a terminal: with links to entries, and words in place of shorthand.

`tr`, `listed`, `joined` and `+` keep both forms. Anything else, such as an f-string, gives the typed form alone.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Self

Spans = tuple[str | int, ...]
"""A text in pieces, of which each number is that of an entry."""


class Text(str):
    """It is the text as typed, for a terminal, JSON or a CSV file, where a GM may type it again or a script read it."""

    __slots__ = ("on_a_page",)
    on_a_page: Spans

    def __new__(cls, typed: str, on_a_page: Spans = ()) -> Self:
        text = super().__new__(cls, typed)
        text.on_a_page = on_a_page
        return text

    def __add__(self, other: str) -> str:
        return joined("", [self, other])

    def __radd__(self, other: str) -> str:
        return joined("", [other, self])


def reference(entry: int) -> str:
    return Text(str(entry), (entry,))


def worded(typed: str, words: str) -> str:
    return Text(typed, spans(words))


def spans(text: str) -> Spans:
    return text.on_a_page if isinstance(text, Text) else (text,)


def in_words(text: str) -> str:
    """As a page has it, but for the links."""
    return "".join(map(str, text.on_a_page)) if isinstance(text, Text) else text


def joined(separator: str, texts: Iterable[str | None]) -> str:
    """Empty ones are left out."""
    parts = [text for text in texts if text]
    if Text not in map(type, parts):
        return separator.join(parts)
    return Text(separator.join(parts), tuple([span for part in parts for span in (separator, *spans(part))][1:]))


def filled(message: str, arguments: Mapping[str, object]) -> str:
    if Text not in map(type, arguments.values()):
        return message.format_map(arguments)
    pieces = re.split(r"\{(\w+)\}", message)
    return joined(
        "", [as_text(arguments[each]) if at % 2 else each.format_map(arguments) for at, each in enumerate(pieces)]
    )


def as_text(value: object) -> str:
    return value if isinstance(value, str) else str(value)
