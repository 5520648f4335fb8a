"""Rolls that the rules call for by themselves, such as a death save, and their answers."""

from collections.abc import Collection, Sequence
from typing import Self

from rollbook.domain.kernel.event import Detail, Personal, Whom
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.table.commands import Command, Extras
from rollbook.domain.table.results import Outcome
from rollbook.domain.table.rules import EntryFacts
from rollbook.domain.table.state import GM, AnyTable, Cause, Owed
from rollbook.domain.table.versions import ACTIONS_SINCE

MOST_OWED = 100


class RollOwed(Personal):
    topic = "roll.owed/1"
    since = 3
    cause: Cause
    tag: str = ""
    steps: str = ""
    by: int = GM
    entry: int = 0
    """In a re-roll, the entry that was first rolled."""

    def noticed(self) -> tuple[Detail, ...]:
        return (Detail("called", Whom([self.who])),)

    def without_sheets(self, sheets: Collection[int]) -> Self:
        return replace(self, steps="") if self.by in sheets else self


class RollSettled(Personal):
    """One that was owed is no longer. It has an outcome if a save was rolled."""

    topic = "roll.settled/1"
    since = 3
    entry: int
    cause: Cause
    tag: str = ""
    outcome: Outcome | None = None
    face: int = 0
    """A death save's d20."""
    skipped: bool = False


class Settle(Command, tag="answer"):
    who: int
    entry: int
    cause: Cause
    tag_name: str = ""
    extras: Extras = Extras()
    skip: bool = False

    @property
    def since(self) -> int:
        return ACTIONS_SINCE


def owed_for(table: AnyTable, who: int, entry: int, cause: Cause, tag: str) -> Owed | None:
    return next(
        (each for each in table.owed if (each.who, each.entry, each.cause, each.tag) == (who, entry, cause, tag)), None
    )


def owe(facts: EntryFacts, owed: RollOwed) -> None:
    if len(facts.table.owed) >= MOST_OWED and not facts.table.again:
        raise Refusal(tr("At most {limit} rolls can be waiting. Roll them first, with: answer all", limit=MOST_OWED))
    facts.state(owed)


def let_off(facts: EntryFacts, who: int, causes: Sequence[Cause], tag: str | None = None) -> None:
    """For rolls that could no longer change anything."""
    for each in facts.table.owed:
        if each.who == who and each.cause in causes and tag in (None, each.tag):
            facts.apply([RollSettled(who, each.entry, each.cause, each.tag)])


def apply_owed(table: AnyTable, fact: RollOwed) -> AnyTable:
    return replace(
        table, owed=(*table.owed, Owed(fact.who, fact.entry or table.entry, fact.cause, fact.tag, fact.steps, fact.by))
    )


def apply_settled(table: AnyTable, fact: RollSettled) -> AnyTable:
    settled = owed_for(table, fact.who, fact.entry, fact.cause, fact.tag)
    return replace(table, owed=tuple(each for each in table.owed if each is not settled))
