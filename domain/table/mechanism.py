"""What a mechanism offers: counters, turns, decks and the like, which every game gets."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from rollbook.domain.chance.chance import Chance
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.value import Value
from rollbook.domain.table.commands import Command, Setting
from rollbook.domain.table.rules import HouseRule
from rollbook.domain.table.state import AnyTable, Character

if TYPE_CHECKING:
    from rollbook.domain.table.decide import EntryFacts


class Mechanism(Value):
    name: str
    decide: "Mapping[type[Command], Callable[[EntryFacts[Any], Any, Chance], None]]" = {}
    """For each of its commands, what refuses it or states its facts."""
    evolve: Mapping[type[Event], Callable[[AnyTable, Any], AnyTable]] = {}
    """For each of its events, what applies it."""
    follow: "Mapping[type[Event], Callable[[EntryFacts[Any], AnyTable, Any], None]]" = {}
    """What follows from a fact of any kind, or of a kind derived from it. It is given the table before that fact."""
    fill_in: "Callable[[EntryFacts[Any], Character, Setting], bool]" = lambda facts, who, setting: False
    """States the facts for a sheet entry that is its own, and says whether it was."""
    carry: Callable[[AnyTable, Sequence[Character]], list[Event]] = lambda table, cast: []
    """The facts that rebuild, next evening, what it keeps of these characters and the table."""
    house: Mapping[str, HouseRule] = {}
