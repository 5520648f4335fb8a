"""Everything on a sheet that can change, and what differs between two moments."""

from collections.abc import Iterator, Mapping

from rollbook.domain.games.protocol import AnyGame
from rollbook.domain.table.state import GM, THE_GM, AnyTable
from rollbook.domain.value import Value, json_data
from rollbook.domain.views.changes import value_text
from rollbook.domain.views.sheets import character_state

Gauges = Mapping[str, object]
"""Each thing's value as JSON would hold it, by its code or, for a stat, its name."""


class Shift(Value):
    who: int
    thing: str
    before: object
    after: object


def shift_text(game: AnyGame, shift: Shift) -> str:
    return f"{shift.thing} {value_text(shift.before)} -> {value_text(shift.after)}"


def gauges(game: AnyGame, table: AnyTable, who: int) -> Gauges:
    """Everything about one character, or the table, that can change: one flat name each."""
    if who == GM:
        fields = {
            **json_data(game.wording.view(table, THE_GM).fields),
            "rule": dict(table.rules),
            "scene": table.scene or None,
        }
        groups = {key: value for key, value in fields.items() if isinstance(value, dict)}
        flat = {
            f"{key} {part}".removeprefix("gm "): each for key, value in groups.items() for part, each in value.items()
        }
        return {key: value for key, value in fields.items() if key not in groups} | flat
    if who not in table.cast:
        return {}
    state = character_state(game, table, table.cast[who])
    fields = {"npc": state.npc, "removed": state.removed, "damage": state.damage, **json_data(state.own)}
    stats = {f"{key} stat" if key in fields else key: value for key, value in state.stats.items()}
    return {"name": state.name, **fields, **stats}


def shifts(who: int, before: Gauges, after: Gauges) -> Iterator[Shift]:
    for thing in {**before, **after}:
        was, now = before.get(thing), after.get(thing)
        if was != now and (was or now or (before and after)):
            yield Shift(who, thing, was, now)
