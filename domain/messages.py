"""Text for people."""

from collections.abc import Iterable


def short(text: str) -> str:
    """A typed word, cut to fit in a one-line message."""
    return text if len(text) <= 40 else f"{text[:37]}..."


def listed(words: Iterable[object], joiner: str = "and") -> str:
    *most, last = [str(word) for word in words] or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"
