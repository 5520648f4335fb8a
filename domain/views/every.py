"""The wordings of all the mechanisms, in the order that a sheet shows them."""

from functools import cache
from typing import Any

from rollbook.domain.features.clocks import wording as clocks
from rollbook.domain.features.counters import wording as counters
from rollbook.domain.features.decks import wording as decks
from rollbook.domain.features.health import wording as health
from rollbook.domain.features.hidden_sheets import wording as hidden
from rollbook.domain.features.result_tables import wording as tables
from rollbook.domain.features.saved_rolls import wording as saved_rolls
from rollbook.domain.features.tags import wording as tags
from rollbook.domain.features.title import wording as title
from rollbook.domain.features.turns import wording as turns
from rollbook.domain.games.protocol import AnyGame, View, Wording
from rollbook.domain.table.state import AnyTable, Character

_WORDINGS = {
    "health": health.WORDING,
    "counters": counters.WORDING,
    "saved_rolls": saved_rolls.WORDING,
    "tags": tags.WORDING,
    "clocks": clocks.WORDING,
    "turns": turns.WORDING,
    "decks": decks.WORDING,
    "tables": tables.WORDING,
    "title": title.WORDING,
    "hidden": hidden.WORDING,
}


def shared_wordings(game: AnyGame) -> tuple[Wording[Any], ...]:
    return _but(game.rules.replaces)


@cache
def _but(replaces: frozenset[str]) -> tuple[Wording[Any], ...]:
    return tuple(wording for name, wording in _WORDINGS.items() if name not in replaces)


def shared_views(game: AnyGame, table: AnyTable, character: Character) -> list[View]:
    return [wording.view(table, character) for wording in shared_wordings(game)]
