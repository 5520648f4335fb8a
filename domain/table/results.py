"""A roll's result, with its working. Explanations print this; they never work it out again."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Final, Literal, Self

from rollbook.domain.chance.tally import Tally, Term, total_of
from rollbook.domain.kernel.event import Detail, Event, OnSheet, Personal
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import OutOfSight, Refusal
from rollbook.domain.kernel.value import NoFields, Value, replace
from rollbook.domain.table.commands import Edge
from rollbook.domain.table.effects import boosts
from rollbook.domain.table.state import Character, Ruled

Outcome = Literal["success", "partial", "failure"]
OUTCOMES: Final = ("success", "partial", "failure")
CRITICAL, FUMBLE = "critical", "fumble"
"""The two grades that are flags too."""
PLACES = 100
"""Each step of an action that can roll has this many sides, so that each target keeps its own faces."""
Names = Mapping[int, str]

SEALED: Final = "sealed"
"""Stands where players may not see: a hidden modifier, or the rule that judged its total."""

SEALED_RULE: Final = "screened"
"""Stands for the rule that judged a number from a hidden sheet, since a rule can tell of the number, as a tie does."""
_TYPED_OR_ROLLED = ("faces", "modifier")


class Resolved(Event, kw_only=True):
    """How a roll stands. A chip or Joker played on it gives a newer one with the same `roll`."""

    roll: int
    label: str
    side: Tally
    rule: str
    """A code for the rule that decided it."""
    against: Tally | None = None
    target: int | None = None
    outcome: Outcome | None = None
    critical: bool = False
    fumble: bool = False

    @property
    def margin(self) -> int | None:
        target = self.against.total if self.against else self.target
        return None if self.side.total is None or target is None else self.side.total - target

    @property
    def tallies(self) -> tuple[Tally, ...]:
        return (self.side, self.against) if self.against else (self.side,)

    @property
    def flags_matter(self) -> bool:
        """Whether a critical or a fumble is called one."""
        return True

    def details(self, names: Names) -> Value:
        """The game's own fields for a reply."""
        return NoFields()

    @property
    def dealt(self) -> int | None:
        """The damage that the roll itself states, where it has its own count of it."""
        return None

    def as_ruled(self, ruled: Ruled) -> Self:
        return replace(self, outcome=ruled.outcome)

    def holds(self) -> tuple[int, ...]:
        return tuple([tally.who for tally in self.tallies if self.is_from_sheet(tally)])

    def is_from_sheet(self, tally: Tally) -> bool:
        """Whether a side's total may hold a number from its roller's sheet."""
        return bool(tally.hidden) or "@" in self.label or any(term.kind not in _TYPED_OR_ROLLED for term in tally.terms)

    def without_sheets(self, sheets: Collection[int]) -> Self:
        if not any(who in sheets for who in self.holds()):
            return self
        side, against = self.public_tally(self.side, sheets), self.against
        label = self.label_without_the_sheet if side.hidden and side.who in sheets else self.label
        against = against and self.public_tally(against, sheets)
        return replace(self, label=label, side=side, against=against, rule=SEALED_RULE)

    @property
    def label_without_the_sheet(self) -> str:
        return ""

    def public_tally(self, tally: Tally, sheets: Collection[int]) -> Tally:
        if tally.who not in sheets or not self.is_from_sheet(tally):
            return tally
        return replace(tally, faces=() if tally.hidden == "faces" else tally.faces, terms=(), total=None)

    def with_tallies(self, change: Callable[[Tally], Tally]) -> Self:
        return replace(self, side=change(self.side), against=self.against and change(self.against))


class RollDetails(Value):
    """Each is in a reply only where the roll has it."""

    under: bool = False
    success_at: int | None = None
    target_of: str | None = None
    stood_for: str = ""
    edge: str = ""
    table: str = ""
    result: str = ""
    flags: tuple[str, ...] = ()


class RollResolved(Resolved, kw_only=True):
    """A dice expression, which `label` holds as it was typed."""

    topic = "roll.resolved/1"
    under: bool = False
    success_at: int | None = None
    """With bands, where success starts. `target` is then where a partial one does."""
    target_of: int | None = None
    """Whose sheet the target came from."""
    target_label: str = ""
    """What was read there. It holds no value from the sheet."""
    target_terms: tuple[Term, ...] = ()
    stood_for: str = ""
    """The label with its saved rolls written out, if it has any."""
    edge: Edge = ""
    table: str = ""
    result: str = ""
    kind: Literal["", "attack", "save", "check", "damage", "amount"] = ""
    """Given in an action, and in a game with attacks, where a natural 20 or 1 decides nothing else."""
    edges: tuple[str, ...] = ()
    """Each edge that a condition gave, as in `dis:poisoned`."""
    check: str = ""
    """Which of a game file's named checks it is."""
    grade: str = ""
    their_grade: str = ""
    """The other side's, where the better grade wins."""
    flags: tuple[str, ...] = ()
    tens: int = 0
    """Its bonus dice, or if negative its penalty dice."""

    @property
    def since(self) -> int:  # type: ignore[override]
        if self.kind or self.edges or self.check or self.grade or self.flags or self.tens or self.against:
            return 3
        has_goal = self.under or self.success_at is not None or self.target_of is not None
        return 2 if has_goal or self.stood_for or self.edge or self.table else 1

    @property
    def margin(self) -> int | None:
        margin = None if self.against and self.target is not None else super().margin
        return -margin if margin and self.under else margin

    @property
    def flags_matter(self) -> bool:
        return self.kind in ("", "attack") or bool(self.grade)

    def details(self, names: Names) -> Value:
        owner = None if self.target_of is None else names[self.target_of]
        return RollDetails(
            self.under, self.success_at, owner, self.stood_for, self.edge, self.table, self.result, self.flags
        )

    def noticed(self) -> tuple[Detail, ...]:
        if self.grade:
            return (Detail("grade", self.grade),)
        return (Detail("result", self.result),) if self.table else ()

    def as_ruled(self, ruled: Ruled) -> Self:
        if not (self.grade or ruled.grade):
            return super().as_ruled(ruled)
        grade = ruled.grade
        return replace(self, outcome=ruled.outcome, grade=grade, critical=grade == CRITICAL, fumble=grade == FUMBLE)

    def holds(self) -> tuple[int, ...]:
        return super().holds() if self.target_of is None else (*super().holds(), self.target_of)

    def is_from_sheet(self, tally: Tally) -> bool:
        return bool(self.stood_for) or super().is_from_sheet(tally)

    def without_sheets(self, sheets: Collection[int]) -> Self:
        public = super().without_sheets(sheets)
        if self.grade and public is not self:  # A grade says how near the hidden number is.
            public = replace(public, grade="", their_grade="", flags=(), critical=False, fumble=False)
        if self.side.who in sheets:
            is_own_target = self.side.hidden and self.target_of == self.side.who
            public = replace(public, stood_for="", target_label="?" if is_own_target else self.target_label)
        return replace(public, target=None, target_terms=()) if self.target_of in sheets else public


class FurtherRoll(Personal):
    """One of an entry's rolls that is not its result, as an attack's damage is not."""

    topic = "further-roll.resolved/1"
    since = 3
    place: int
    """The side of its draw."""
    result: RollResolved
    spare: bool = False
    """Whether its faces were typed for a step that was not reached, and are only kept."""

    def noticed(self) -> tuple[Detail, ...]:
        outcome = self.result.grade or self.result.outcome
        return (Detail("outcomes", outcome),) if outcome and not self.spare else ()

    def holds(self) -> tuple[int, ...]:
        return self.result.holds()

    def without_sheets(self, sheets: Collection[int]) -> Self:
        return replace(self, result=self.result.without_sheets(sheets))


class AmountRolled(OnSheet):
    """The dice behind a number that is written on a sheet."""

    topic = "amount.rolled/1"
    since = 3
    place: int
    name: str
    expression: str
    tally: Tally


def check_in_sight(character: Character) -> None:
    if character.sealed:
        raise OutOfSight(tr("{name}'s sheet is hidden, so only the GM can work that out.", name=character.name))


def stat_term(character: Character, key: str, own: Mapping[str, str]) -> Term:
    """A stat, as conditions leave it."""
    term = _off_the_sheet(character, key, own)
    return replace(term, value=term.value + total_of(boosts(character, key))) if character.effects else term


def stat_terms(character: Character, key: str, own: Mapping[str, str]) -> list[Term]:
    """The same, with each condition named."""
    term = _off_the_sheet(character, key, own)
    return [term, *boosts(character, key)] if character.effects else [term]


def _off_the_sheet(character: Character, key: str, own: Mapping[str, str]) -> Term:
    """The game's own stats are 0 unless set."""
    check_in_sight(character)
    stat = character.stats.get(key)
    if stat is None and own.get(key) == key:
        return Term("stat", 0, key)
    if stat is None:
        raise Refusal(
            tr("{name} has no {stat}. Set it first: set {name} {stat}=N", name=character.name, stat=short(key))
        )
    if isinstance(stat.value, str):
        raise Refusal(
            tr(
                "{name}'s {stat} is a {value}, and has no number to add.",
                name=character.name,
                stat=stat.name,
                value=stat.value,
            )
        )
    return Term("stat", stat.value, stat.name, stat.entry)


def last_result(events: Sequence[Event]) -> Resolved | None:
    for event in reversed(events):
        if isinstance(event, Resolved):
            return event
    return None
