"""Simbran's commands, facts and state."""

from collections.abc import Mapping
from typing import Literal, Self

from rollbook.domain.commands import Command, Modifier, Side
from rollbook.domain.events import Event, Personal
from rollbook.domain.results import SEALED, Names, Resolved
from rollbook.domain.table import Table
from rollbook.domain.value import Json, Value, replace

TALENT = "talent"
GENERAL = "general"
FUMBLE_KINDS = [f"{kind}{owned}" for kind in ("physical-", "mental-", "") for owned in ("owned", "unowned")]
RANGES = ("opens", "fumbles")
CHARACTERISTICS = {
    **dict.fromkeys(("PO", "DE", "RE", "physical"), "physical"),
    **dict.fromkeys(("IZ", "IS", "IL", "mental"), "mental"),
}


class Ability(Value):
    name: str
    characteristic: str = ""


class Check(Command, tag="simbran.check"):
    side: Side
    ability: Ability | None = None
    unowned: bool = False
    hidden: Modifier | Literal["sealed"] | None = None
    target: int | None = None
    secret: bool = False

    @property
    def hides(self) -> bool:
        return self.hidden is not None

    @property
    def is_veiled(self) -> bool:
        return self.hidden == SEALED

    def veiled(self) -> Self:
        return replace(self, hidden=SEALED)


class Improve(Command, tag="simbran.improve"):
    who: int
    ability: Ability
    expression: str


class TableRow(Value):
    start: int
    result: str
    success: bool | None = None


class SetTable(Command, tag="simbran.table"):
    name: str
    rows: tuple[TableRow, ...]


class CheckResolved(Resolved, kw_only=True):
    topic = "simbran.check.resolved/1"
    open: bool = False
    fumble_kind: str | None = None
    improvement: bool = False
    table: str | None = None
    result: str | None = None

    def details(self, names: Names) -> Json:
        return {
            "open": self.open,
            "fumble_kind": self.fumble_kind,
            "improvement": self.improvement,
            "result": self.result,
        }

    def upshot(self) -> Json:
        return super().upshot() | {"result": self.result}

    def veiled(self) -> Self:
        terms = tuple(term for term in self.side.terms if term.kind != "hidden")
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


class Lore(Value):
    """What the GM has supplied, and the improvement rolls still to be made."""

    tables: Mapping[str, TableSet]
    earned: Mapping[int, Mapping[Ability, int]]


SimbranTable = Table[Lore]
COMMANDS = (Check, Improve, SetTable)
EVENTS = (CheckResolved, ImprovementEarned, ImprovementUsed, ImprovementsLapsed, TableSet)
