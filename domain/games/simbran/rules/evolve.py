"""Applying facts to the tables and the improvement rolls."""

from rollbook.domain.games.simbran.commands import Ability
from rollbook.domain.games.simbran.events import (
    ImprovementEarned,
    ImprovementsLapsed,
    ImprovementUsed,
    TableDiceSet,
    TableSet,
)
from rollbook.domain.games.simbran.state import SimbranState
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import replace


def evolve(state: SimbranState, event: Event, entry: int) -> SimbranState:
    match event:
        case ImprovementEarned(who, ability):
            return _earned(state, who, ability, 1)
        case ImprovementUsed(who, ability):
            return _earned(state, who, ability, -1)
        case ImprovementsLapsed():
            return replace(state, earned={})
        case TableSet(name):
            dice = {key: each for key, each in state.dice.items() if key != fold(name)}
            return replace(state, tables={**state.tables, fold(name): event}, dice=dice)
        case TableDiceSet(name):
            return replace(state, dice={**state.dice, fold(name): event})
    return state


def _earned(state: SimbranState, who: int, ability: Ability, more: int) -> SimbranState:
    counts = dict(state.earned.get(who, {}))
    counts[ability] = counts.get(ability, 0) + more
    return replace(state, earned={**state.earned, who: {each: count for each, count in counts.items() if count}})
