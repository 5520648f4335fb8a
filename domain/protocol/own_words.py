"""The words of a game's own text, which can be typed for the English ones. Only those are ever stored."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import Value

_ARTICLES = frozenset({"el", "la", "los", "las", "un", "una", "il", "lo", "le", "i", "gli"})
_SEPARATORS = str.maketrans("-_", "  ")


def _key(text: str) -> str:
    """No case, accents or separators, and no Spanish or Italian article."""
    parts = fold(text).translate(_SEPARATORS).split()
    return "".join(parts[1:] if len(parts) > 1 and parts[0] in _ARTICLES else parts)


class Synonyms:
    """For each English word, the game's own, with spaces between them. Tab offers the first."""

    def __init__(self, words: Mapping[str, str], forms: Callable[[str], Iterable[str]] = lambda word: ()) -> None:
        """`forms` gives the other ways to end a word."""
        self._words, self._forms = words, forms

    @cached_property
    def _synonyms(self) -> dict[str, str]:
        listed = {_key(word): meant for meant, words in self._words.items() for word in words.split()}
        return {form: meant for word, meant in listed.items() for form in self._forms(word)} | listed

    def english(self, word: str) -> str | None:
        return self._synonyms.get(_key(word))

    def offered(self, english: Iterable[str] | None = None) -> list[str]:
        """A word for each of these that has one, or for all."""
        wanted = self._words if english is None else english
        return [self._words[meant].split()[0] for meant in wanted if meant in self._words]

    def __iter__(self) -> Iterator[str]:
        return iter(self._words)


NO_SYNONYMS = Synonyms({})


class SheetWord(Value):
    """One STAT=VALUE, as it was typed."""

    word: str
    text: str
    english: str | None = None

    @property
    def pair(self) -> tuple[str, str]:
        return self.english or self.word, self.text


Gather = Callable[[Any, int | None, Sequence[SheetWord], Callable[[str], None]], list[tuple[str, str]]]
"""Takes the game's state, whose sheet it is (None for a newcomer), what was typed for it, and a way to warn."""


class OwnWords(Value):
    """Those that the shared commands take. A game's own readers look after the rest."""

    sheet: Synonyms = NO_SYNONYMS
    """A meaning such as `track:2` is one part of a setting, for `gather` to put in its place."""
    gather: Gather = lambda state, who, words, warn: [word.pair for word in words]
    not_on_a_sheet: Mapping[str, str] = {}
    """For an English word that no rule would read there, a translatable sentence that says what to type for {word}."""
    translated: Synonyms = NO_SYNONYMS
    """Its stats as the other languages show them. They are listed so that a stored line reads the same in any."""
    rules: Synonyms = NO_SYNONYMS
    rule_values: Synonyms = NO_SYNONYMS
    things: Synonyms = NO_SYNONYMS
    """What `history` follows."""
    faces: Sequence[str] = ()
    """What Tab offers after a lone `=`."""
