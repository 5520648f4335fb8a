"""The table in a few words, for the console's bar and for a replay."""

import re
from collections.abc import Iterator, Sequence

from rollbook.domain.kernel.messages import trn
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.table.state import THE_GM, AnyTable, Character

_NUMBERED = re.compile(r"(.*[^0-9])([1-9][0-9]{0,5})")


def overviews(game: AnyGame, table: AnyTable) -> list[str]:
    """What gets argued over. The turn comes first, since a bar may have to be cut short."""
    views = sorted(game.views(table, THE_GM), key=lambda view: all(meter.shape != "turn" for meter in view.meters))
    cast = sorted((each for each in table.known if not each.removed), key=lambda each: each.npc)
    people = [(each.name, words) for each in cast if (words := _words(game, table, each))]
    first = [view.overview for view in views if not view.overview_last]
    last = [view.overview for view in views if view.overview_last]
    return [words for words in (*first, *_in_ranges(people), *last) if words]


def _words(game: AnyGame, table: AnyTable, character: Character) -> str:
    views = game.views(table, character)
    words = [view.overview for view in views if view.overview]
    if character.damage and all(view.damage is None for view in views):
        words.append(trn("{count} damage", "{count} damage", character.damage))
    return " ".join(words)


def _in_ranges(people: Sequence[tuple[str, str]]) -> Iterator[str]:
    """Numbered characters who are alike go together, as they would be typed: Goblin2-4 prone."""
    runs: list[tuple[str, int | None, int | None, str]] = []
    for name, words in people:
        found = _NUMBERED.fullmatch(name)
        stem, number = (found[1], int(found[2])) if found else (name, None)
        if number and runs and (runs[-1][0], runs[-1][2], runs[-1][3]) == (stem, number - 1, words):
            runs[-1] = (stem, runs[-1][1], number, words)
        else:
            runs.append((stem, number, number, words))
    for stem, first, last, words in runs:
        yield f"{stem}{first or ''} {words}" if first == last else f"{stem}{first}-{last} {words}"
