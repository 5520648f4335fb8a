"""Simbran's facts."""

from typing import Self

from rollbook.domain.chance.tally import Tally
from rollbook.domain.games.simbran.commands import Ability, TableRow
from rollbook.domain.games.simbran.labels import HIDDEN
from rollbook.domain.kernel.event import Detail, Event, Personal
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.table.results import SEALED, Names, Resolved


class CheckDetails(Value):
    open: bool
    fumble_kind: str | None
    improvement: bool
    result: str | None


class CheckResolved(Resolved, kw_only=True):
    topic = "simbran.check.resolved/1"
    open: bool = False
    fumble_kind: str | None = None
    improvement: bool = False
    table: str | None = None
    result: str | None = None

    def details(self, names: Names) -> Value:
        return CheckDetails(self.open, self.fumble_kind, self.improvement, self.result)

    def noticed(self) -> tuple[Detail, ...]:
        return (Detail("result", self.result),)

    def is_from_sheet(self, tally: Tally) -> bool:
        """Which rule applies depends on the sheet too, as with a talent."""
        return True

    def without_hidden(self) -> Self:
        terms = tuple(term for term in self.side.terms if term.kind != HIDDEN)
        rule = self.rule if self.rule in ("talent", "fumble", "unowned") else SEALED
        return replace(self, side=replace(self.side, terms=terms, total=None), rule=rule)

    def unjudged(self) -> Self:
        return replace(self, outcome=None, result=None) if self.rule == SEALED else self


class ImprovementEarned(Personal):
    topic = "simbran.improvement.earned/1"
    ability: Ability


class ImprovementUsed(Personal):
    topic = "simbran.improvement.used/1"
    ability: Ability


class ImprovementsLapsed(Event):
    topic = "simbran.improvements.lapsed/1"


class TableSet(Event):
    topic = "simbran.table.set/1"
    name: str
    rows: tuple[TableRow, ...]


class TableDiceSet(Event):
    """Follows the `TableSet` of a table whose header or last row says what to roll on it."""

    topic = "simbran.table.dice-set/1"
    since = 2
    name: str
    dice: str


EVENTS = (CheckResolved, ImprovementEarned, ImprovementUsed, ImprovementsLapsed, TableSet, TableDiceSet)
