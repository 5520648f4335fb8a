"""Matching what was typed against names, stats and keywords."""

import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from rollbook.domain.kernel.messages import alternatives, short, tr
from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.domain.kernel.refusal import Refusal

T = TypeVar("T")

_ACCENTS = lazy_pattern("[\u0300-\u036f]")


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The form in which words are compared: no case, no accents."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold())).replace("’", "'")


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    import difflib

    spellings = {fold(choice): choice for choice in choices}
    found = difflib.get_close_matches(fold(word), spellings, n=1, cutoff=cutoff)
    return spellings[found[0]] if found else None


def nearly_spells(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` looks like a slip for: about one letter out."""
    return nearest(word, choices, 0.75 if len(word) <= 5 else 0.8)


def suggestion(word: str, choices: Iterable[str]) -> str:
    known = list(choices)
    if close := nearest(word, known):
        return tr("Did you mean {word}?", word=close)
    return tr("Choose from {choices}.", choices=alternatives(known[:12])) if known else ""


def cuts_a_number(text: str, at: int) -> bool:
    return 0 < at < len(text) and text[at - 1].isdigit() and text[at].isdigit()


def match(word: str, choices: Mapping[str, T], *, whole_numbers: bool = True) -> T | None:
    """The choice spelt by `word`, or by the only name that it begins.

    Orc1 does not begin Orc10. A stored `@stat` is read without `whole_numbers` under rules version 1.
    """
    if word in choices:
        return choices[word]
    key = fold(word)
    begun: dict[T, str] = {}
    for name, choice in choices.items():
        folded = fold(name)
        if folded == key:
            return choice
        if key and folded.startswith(key) and not (whole_numbers and cuts_a_number(folded, len(key))):
            begun.setdefault(choice, name)
    if len(begun) > 1:
        raise Refusal(
            tr(
                "{word} could be {choices}. Type more of it.",
                word=short(word),
                choices=alternatives(list(begun.values())[:8]),
            )
        )
    return next(iter(begun), None)


def keyword(word: str, choices: Iterable[str], what: str) -> str:
    """Keywords match only whole."""
    known = list(choices)
    if fold(word) not in known:
        hint = suggestion(word, known)
        if not word:
            raise Refusal(tr("That is not {what}. {hint}", what=what, hint=hint))
        raise Refusal(tr("{word} is not {what}. {hint}", word=short(word), what=what, hint=hint))
    return fold(word)
