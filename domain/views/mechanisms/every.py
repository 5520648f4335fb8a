"""The wordings of all the mechanisms, in the order that a sheet shows them."""

from functools import cache
from typing import Any

from rollbook.domain.games.protocol import AnyGame, View, Wording
from rollbook.domain.table.state import AnyTable, Character
from rollbook.domain.views.mechanisms import (
    clocks,
    counters,
    decks,
    health,
    hidden,
    saved_rolls,
    tables,
    tags,
    title,
    turns,
)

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
    return _but(game.rules.own_ways)


@cache
def _but(own_ways: frozenset[str]) -> tuple[Wording[Any], ...]:
    return tuple(wording for name, wording in _WORDINGS.items() if name not in own_ways)


def shared_views(game: AnyGame, table: AnyTable, character: Character) -> list[View]:
    return [wording.view(table, character) for wording in shared_wordings(game)]
