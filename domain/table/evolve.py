"""Applying facts to the table. Nothing here judges or rolls."""

from collections.abc import Iterable

from rollbook.domain.chance.faces import CardsDrawn, DiceRolled
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import replace
from rollbook.domain.table.events import (
    EVENTS,
    CharacterAdded,
    CharacterRemoved,
    CharacterRenamed,
    CharacterReturned,
    DamageHealed,
    DamageMarked,
    RuleSet,
    SceneOpened,
    SessionEnded,
    StatSet,
    StatUnset,
)
from rollbook.domain.table.rules import Rules
from rollbook.domain.table.state import Character, G, Stat, Table

_SHARED = frozenset(EVENTS)
_CHANGE_NOTHING = frozenset({DiceRolled, CardsDrawn})


def evolve(rules: Rules[G], table: Table[G], events: Iterable[Event]) -> Table[G]:
    for event in events:
        kind = type(event)
        if kind in _CHANGE_NOTHING:
            continue
        if kind in _SHARED:
            table = _evolve_shared(table, event)
        elif apply := rules.features.evolve.get(kind):
            table = apply(table, event)
        own = rules.evolve(table.game, event, table.entry)
        if own is not table.game:
            table = replace(table, game=own)
    return table


def _evolve_shared(table: Table[G], event: Event) -> Table[G]:
    match event:
        case DamageMarked(who, amount):
            return table.with_character(replace(table.cast[who], damage=table.cast[who].damage + amount))
        case DamageHealed(who, amount):
            return table.with_character(replace(table.cast[who], damage=max(0, table.cast[who].damage - amount)))
        case CharacterAdded(who, name, npc):
            return table.with_character(Character(who, name, npc, stats={}, unseen=not name))
        case StatSet(who, name, value, tag):
            stats = {**table.cast[who].stats, fold(name): Stat(name, value, tag, table.entry)}
            return table.with_character(replace(table.cast[who], stats=stats))
        case StatUnset(who, name):
            stats = {key: stat for key, stat in table.cast[who].stats.items() if key != fold(name)}
            return table.with_character(replace(table.cast[who], stats=stats))
        case CharacterRenamed(who, _, name):
            return table.with_character(replace(table.cast[who], name=name))
        case CharacterRemoved(who):
            return table.with_character(replace(table.cast[who], removed=True))
        case CharacterReturned(who):
            return table.with_character(replace(table.cast[who], removed=False))
        case RuleSet(name, value):
            return replace(table, rules={**table.rules, name: value})
        case SceneOpened(title):
            return replace(table, scene=title)
        case SessionEnded():
            return replace(table, ended=True)
    return table
