"""All the mechanisms, in the order that each is asked."""

from functools import cache

from rollbook.domain.features.clocks import rules as clocks
from rollbook.domain.features.counters import rules as counters
from rollbook.domain.features.decks import rules as decks
from rollbook.domain.features.health import rules as health
from rollbook.domain.features.hidden_sheets import rules as hidden
from rollbook.domain.features.result_tables import rules as tables
from rollbook.domain.features.saved_rolls import rules as saved_rolls
from rollbook.domain.features.tags import rules as tags
from rollbook.domain.features.title import rules as title
from rollbook.domain.features.turns import rules as turns
from rollbook.domain.table.mechanism import Mechanism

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
def mechanisms_but(replaces: frozenset[str]) -> tuple[Mechanism, ...]:
    return tuple(mechanism for mechanism in MECHANISMS if mechanism.name not in replaces)
