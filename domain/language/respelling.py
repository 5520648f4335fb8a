"""Putting English words in place of a game's own words, before a line is read."""

from collections.abc import Sequence
from typing import Any

from rollbook.domain.kernel.spelling import fold
from rollbook.domain.protocol.own_words import Synonyms
from rollbook.domain.syntax.line import Word
from rollbook.domain.syntax.reader import Reader
from rollbook.domain.syntax.words import is_option

_LONGEST_TERM = 4


def term_at(words: Sequence[Word], synonyms: Synonyms) -> tuple[str, int] | None:
    """The English for the longest term that these words start with, and how many words it takes."""
    for length in range(min(len(words), _LONGEST_TERM), 0, -1):
        run = words[:length]
        if any(map(is_option, run)) or (length > 1 and any(word.quoted for word in run)):
            continue
        if meant := synonyms.english(" ".join(word.text for word in run)):
            return meant, length
    return None


def respell_next(reader: Reader[Any], synonyms: Synonyms) -> None:
    """For a place where only one of the game's words can stand."""
    if found := term_at(reader.words, synonyms):
        meant, length = found
        reader.words[:length] = map(Word, meant.split())


def respell_sides(reader: Reader[Any], keys: Synonyms, bare: Synonyms) -> None:
    """`keys` stand before an `=`. A bare word that begins a name or a stat is left to mean that."""
    at = 1
    while at < len(reader.words):
        word = reader.words[at]
        key, equals, value = word.text.partition("=")
        if equals:
            if (meant := keys.english(key)) and not reader.named_exactly(word.text):
                reader.words[at] = Word(f"{meant}={value}", quoted=word.quoted)
        elif not word.text.isdigit() and (found := term_at(reader.words[at:], bare)):
            meant, length = found
            if not _begins_a_name_or_stat(reader, " ".join(each.text for each in reader.words[at : at + length])):
                reader.words[at : at + length] = [Word(meant)]
        at += 1


def _begins_a_name_or_stat(reader: Reader[Any], text: str) -> bool:
    stats = [stat for character in reader.table.cast.values() for stat in character.stats]
    return any(fold(name).startswith(fold(text)) for name in (*reader.names, *stats))
