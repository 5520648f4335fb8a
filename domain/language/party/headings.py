"""The stats that a party sheet's headings stand for, however a book or a GM words them."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.syntax.cells import plain_heading, words_of
from rollbook.domain.table.names import spells_a_stat

_USUAL = {
    **dict.fromkeys(
        ("hp", "h p", "hit points", "hitpoints", "hit pts", "health points", "puntos de golpe", "puntos de vida"), "hp"
    ),
    **dict.fromkeys(("punti ferita", "bizi puntuak"), "hp"),
    **dict.fromkeys(
        ("ac", "a c", "armor class", "armour class", "clase de armadura", "classe armatura", "armadura klasea"), "ac"
    ),
}
_FULL = {"max", "maximum", "total", "maximo", "maximos", "massimi"}
_NOW = {"current", "cur", "now", "actual", "actuales", "attuali"}
_UNITS = {"ft", "feet", "m", "cm", "lb", "lbs", "kg", "gp"}
MODIFIER = {"mod", "modifier", "bonus", "modificador", "modificatore"}
SCORE = {"score", "puntuacion", "punteggio"}


def _without(heading: str, words: set[str]) -> str:
    return " ".join(word for word in plain_heading(heading).split() if word not in words)


def health_columns(headings: Sequence[str], health: str) -> tuple[str, str] | None:
    """The columns of health as it stands and at its fullest, where there are both."""
    about = [each for each in headings if _USUAL.get(bare := _without(each, _FULL | _NOW), bare) == health]
    full = [each for each in about if words_of(each) & _FULL] or [each for each in about if not words_of(each) & _NOW]
    now = [each for each in about if each not in full]
    return (now[0], full[0]) if len(now) == len(full) == 1 else None


def stat_words(headings: Sequence[str], game: AnyGame, health: str, is_known: Callable[[str], bool]) -> dict[str, str]:
    """The word that would be typed for each heading. Two that would come to the same keep all their words."""
    words = {each: each if is_known(each) else _shortest(each, game, health) for each in headings}
    stats = {each: game.rules.stats.get(plain_heading(word), word) for each, word in words.items()}
    counts = Counter(stats.values())
    plain = Counter(stat for each, stat in stats.items() if not words_of(each) & MODIFIER)
    return {
        each: word
        if counts[stats[each]] == 1 or (plain[stats[each]] == 1 and not words_of(each) & MODIFIER)
        else _spelt(each)
        for each, word in words.items()
    }


def _shortest(heading: str, game: AnyGame, health: str) -> str:
    """Brackets are dropped where they hold a unit, or the same stat again. `Dex (save)` is not dex."""

    def known(text: str) -> str | None:
        if (bare := _without(text, _FULL | _NOW)) in _USUAL or bare == health:
            return _USUAL.get(bare, bare)
        stat = game.rules.stats.get(_without(text, MODIFIER | SCORE))
        return stat if stat in game.rules.abilities else None

    name, _, aside = heading.partition("(")
    if name and (words_of(aside) <= _UNITS or (known(name) and known(name) == known(aside))):
        heading = name.strip()
    return known(heading) or _spelt(heading)


def _spelt(heading: str) -> str:
    return heading if spells_a_stat(heading) else " ".join(re.findall(r"[\w'.-]+", heading)) or heading
