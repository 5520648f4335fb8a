"""What a sheet holds besides plain stats: counters, of which one may be its health, and saved rolls."""

import re

from rollbook.domain.kernel.spelling import fold
from rollbook.domain.table.rules import OFF
from rollbook.domain.table.state import AnyTable, Character, SavedRoll


def counter_in(text: int | str) -> tuple[int, int] | None:
    """The value and the maximum in `3/4`."""
    found = isinstance(text, str) and re.fullmatch(r"(-?[0-9]{1,20})/(-?[0-9]{1,20})", text)
    return (int(found[1]), int(found[2])) if found else None


def counter_of(character: Character, name: str) -> tuple[str, int, int] | None:
    """Its name as the sheet spells it, its value and its maximum."""
    stat = character.stats.get(fold(name))
    if stat is None or stat.maximum is None:
        return None
    return stat.name, int(stat.value), stat.maximum


def health_stat(table: AnyTable) -> str | None:
    """The folded name of the stat that damage is taken from, if any."""
    name = str(table.rules.get("health", OFF))
    return None if name == OFF else name


def health_counter(table: AnyTable, character: Character) -> tuple[str, int, int] | None:
    key = health_stat(table)
    return counter_of(character, key) if key else None


def looks_like_a_roll(text: str) -> bool:
    """Whether a setting's text has dice or an `@stat` in it, well formed or not."""
    return re.search(r"@|(?<![a-z])d(?: ?[0-9%(]|f(?![a-z]{3}))|[0-9]d", text, re.IGNORECASE) is not None


def saved_roll(character: Character, word: str) -> SavedRoll | None:
    """The one that is spelt out by a word, in which `_` may stand for a space."""
    return character.rolls.get(fold(word)) or character.rolls.get(fold(word.replace("_", " ")))
