"""Applying facts to the tables and the improvement rolls."""

from rollbook.domain.event import Event
from rollbook.domain.games.simbran.commands import Ability
from rollbook.domain.games.simbran.events import ImprovementEarned, ImprovementsLapsed, ImprovementUsed, TableSet
from rollbook.domain.games.simbran.state import Lore
from rollbook.domain.spelling import fold
from rollbook.domain.value import replace


def evolve(lore: Lore, event: Event, entry: int) -> Lore:
    match event:
        case ImprovementEarned(who, ability):
            return _earned(lore, who, ability, 1)
        case ImprovementUsed(who, ability):
            return _earned(lore, who, ability, -1)
        case ImprovementsLapsed():
            return replace(lore, earned={})
        case TableSet(name):
            return replace(lore, tables={**lore.tables, fold(name): event})
    return lore


def _earned(lore: Lore, who: int, ability: Ability, more: int) -> Lore:
    counts = dict(lore.earned.get(who, {}))
    counts[ability] = counts.get(ability, 0) + more
    return replace(lore, earned={**lore.earned, who: {each: count for each, count in counts.items() if count}})
