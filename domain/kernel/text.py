"""Text that a page shows otherwise than a terminal: with links to entries, and words in place of shorthand.

`tr`, `listed`, `joined` and `+` keep both forms. Anything else, such as an f-string, gives the typed form alone.
"""

import re
from collections.abc import Iterable, Mapping

Spans = tuple[str | int, ...]
"""A text in pieces, of which each number is that of an entry."""


class Text(str):
    """It is the text as typed, for a terminal, JSON or a CSV file, where a GM may type it again or a script read it."""

    __slots__ = ("on_a_page",)
    on_a_page: Spans
    """A piece may be a `Text` in turn, so that only a page pays for taking them apart."""

    def __add__(self, other: str) -> str:
        return _text(f"{self}{other}", (self, other))

    def __radd__(self, other: str) -> str:
        return _text(f"{other}{self}", (other, self))


def _text(typed: str, on_a_page: Spans) -> Text:
    text = Text(typed)
    text.on_a_page = on_a_page
    return text


def reference(entry: int) -> str:
    return _text(str(entry), (entry,))


def worded(typed: str, words: str) -> str:
    return _text(typed, (words,))


def spans(text: str | int) -> Spans:
    if not isinstance(text, Text):
        return (text,)
    return tuple([span for piece in text.on_a_page for span in spans(piece)])


def in_words(text: str) -> str:
    """As a page has it, but for the links."""
    return "".join(map(str, spans(text))) if isinstance(text, Text) else text


def joined(separator: str, texts: Iterable[str | None]) -> str:
    """Empty ones are left out."""
    parts = list(filter(None, texts))
    if len(parts) == 1:
        return parts[0]
    if Text not in map(type, parts):
        return separator.join(parts)
    pieces = [separator] * (2 * len(parts) - 1)
    pieces[::2] = parts
    return _text(separator.join(parts), tuple(pieces))


def filled(message: str, arguments: Mapping[str, object]) -> str:
    if Text not in map(type, arguments.values()):
        return message.format_map(arguments)
    pieces = re.split(r"\{(\w+)\}", message)
    return joined(
        "", [as_text(arguments[each]) if at % 2 else each.format_map(arguments) for at, each in enumerate(pieces)]
    )


def as_text(value: object) -> str:
    return value if isinstance(value, str) else str(value)
