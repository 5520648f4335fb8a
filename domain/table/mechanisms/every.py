"""All the mechanisms, in the order that each is asked."""

from functools import cache

from rollbook.domain.table.mechanism import Mechanism
from rollbook.domain.table.mechanisms import (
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

MECHANISMS = (
    health.MECHANISM,
    counters.MECHANISM,
    saved_rolls.MECHANISM,
    tags.MECHANISM,
    clocks.MECHANISM,
    turns.MECHANISM,
    decks.MECHANISM,
    tables.MECHANISM,
    title.MECHANISM,
    hidden.MECHANISM,
)
MECHANISM_COMMANDS = tuple(kind for mechanism in MECHANISMS for kind in mechanism.decide)
MECHANISM_EVENTS = tuple(kind for mechanism in MECHANISMS for kind in mechanism.evolve)


@cache
def mechanisms_but(own_ways: frozenset[str]) -> tuple[Mechanism, ...]:
    return tuple(mechanism for mechanism in MECHANISMS if mechanism.name not in own_ways)
