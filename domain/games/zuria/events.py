"""Jaun Zuria's facts."""

from collections.abc import Callable, Collection
from typing import Literal, Self, cast

from rollbook.domain.chance.tally import Tally, Term
from rollbook.domain.games.zuria import labels
from rollbook.domain.games.zuria.commands import Answers, Piece
from rollbook.domain.games.zuria.lists import Weapon, ladder
from rollbook.domain.kernel.event import Detail, Event, OnSheet, Personal, Whom
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.table.events import DamageHealed, DamageMarked
from rollbook.domain.table.order import Turn
from rollbook.domain.table.results import Names, Resolved

Boxes = tuple[int, int, int, int, int]
"""A count for each wound level, from scratch to dying."""


class CheckDetails(Value):
    ladder: str | None


class AttackDetails(CheckDetails):
    damage: int
    counterblow: int


class OrderDetails(CheckDetails):
    order: tuple[str, ...]


class CheckResolved(Resolved):
    topic = "zuria.check.resolved/1"

    @property
    def rung(self) -> str | None:
        return None if self.side.total is None else ladder(self.side.total)

    def details(self, names: Names) -> Value:
        return CheckDetails(self.rung)


class AttackResolved(CheckResolved, kw_only=True):
    topic = "zuria.attack.resolved/1"
    defender: int
    force: int
    """Strength and weapon: what a hit with no margin would deal, before resistance and armour."""
    damage: int = 0
    counterblow: int = 0

    @property
    def dealt(self) -> int:
        return self.damage

    @property
    def label_without_the_sheet(self) -> str:
        return labels.attack_label("", ranged=self.label.startswith(labels.RANGED_ATTACK))

    def details(self, names: Names) -> Value:
        return AttackDetails(self.rung, self.damage, self.counterblow)

    def noticed(self) -> tuple[Detail, ...]:
        return (Detail("counterblow", self.counterblow),)

    def holds(self) -> tuple[int, ...]:
        """Even an unaware defender's armour is looked at."""
        return (self.side.who, self.defender)

    def without_sheets(self, sheets: Collection[int]) -> Self:
        return replace(super().without_sheets(sheets), force=0 if self.side.who in sheets else self.force)


class Place(Value):
    who: int
    total: int
    agility: int


class OrderSet(CheckResolved, kw_only=True):
    topic = "zuria.order.set/1"
    others: tuple[Tally, ...]
    """The other sides, then every re-roll."""
    order: tuple[Place, ...]
    joined: bool = False

    @property
    def is_well_formed(self) -> bool:
        return 0 < len(self.order) == len({place.who for place in self.order})

    @property
    def tallies(self) -> tuple[Tally, ...]:
        return (self.side, *self.others)

    @property
    def label_without_the_sheet(self) -> str:
        return self.label

    def with_tallies(self, change: Callable[[Tally], Tally]) -> Self:
        return replace(super().with_tallies(change), others=tuple(map(change, self.others)))

    def details(self, names: Names) -> Value:
        return OrderDetails(self.rung, tuple(names[place.who] for place in self.order))

    def noticed(self) -> tuple[Detail, ...]:
        return (Detail("order", Whom(place.who for place in self.order)),)

    def holds(self) -> tuple[int, ...]:
        return tuple([place.who for place in self.order])

    def without_sheets(self, sheets: Collection[int]) -> Self:
        others = tuple(self.public_tally(tally, sheets) for tally in self.others)
        order = tuple(Place(place.who, 0, 0) if place.who in sheets else place for place in self.order)
        return replace(super().without_sheets(sheets), others=others, order=order)


class TurnBegun(Turn):
    topic = "zuria.turn.begun/1"


class OrderEnded(Event):
    topic = "zuria.order.ended/1"


class HelpSpent(Personal):
    topic = "zuria.help.spent/1"
    use: Literal["roll", "guard", "initiative"]


class HelpGained(Personal):
    topic = "zuria.help.gained/1"
    count: int
    cause: Literal["dealt", "hindrance", "language", "grant"]


class LanguageAsked(Personal):
    topic = "zuria.language.asked/1"
    answers: Answers
    modifier: int


class LanguageUsed(Personal):
    topic = "zuria.language.used/1"


class BlowTaken(DamageMarked):
    topic = "zuria.blow.taken/1"
    terms: tuple[Term, ...]
    boxes: int
    """How many boxes it marked."""
    marks: Boxes
    fallen: bool = False

    @property
    def is_well_formed(self) -> bool:
        return min(self.boxes, *self.marks) >= 0

    @property
    def working(self) -> tuple[Term, ...]:
        return self.terms

    @property
    def fells(self) -> bool:
        return self.fallen

    def holds(self) -> tuple[int, ...]:
        """Wounds are in plain sight, but the track that they fill is on the sheet."""
        return (self.who,)

    def without_sheets(self, sheets: Collection[int]) -> Self:
        return replace(self, terms=())


class BoxesCleared(DamageHealed):
    topic = "zuria.boxes.cleared/1"
    marks: Boxes


class MarksSet(Personal):
    topic = "zuria.marks.set/1"
    marks: Boxes
    fallen: bool = False

    def holds(self) -> tuple[int, ...]:
        return (self.who,)

    def carried_hidden(self) -> tuple[Event, ...]:
        kept = WoundsKept(self.who, self.marks, cast(Boxes, tuple(min(count, 1) for count in self.marks)))
        return (DyingSet(self.who, True, self.fallen), kept) if self.marks[-1] else (kept,)


class WoundsKept(OnSheet):
    """The marks on a hidden sheet. The facts beside it say only what was dealt, and who is dying."""

    topic = "zuria.wounds.kept/1"
    since = 3
    marks: Boxes
    entries: tuple[int, int, int, int, int]
    """Where each level was first marked."""
    boxes: int = 0
    """How many a blow marked."""


class DyingSet(Personal):
    """What players see of a hidden sheet's marks when those are healed, set or carried over."""

    topic = "zuria.dying.set/1"
    since = 3
    dying: bool = False
    fallen: bool = False


class TrackSet(OnSheet):
    topic = "zuria.track.set/1"
    track: Boxes

    @property
    def is_well_formed(self) -> bool:
        return min(self.track) >= 0


class TraitsSet(OnSheet):
    topic = "zuria.traits.set/1"
    traits: tuple[str, ...]


class Revived(Personal):
    topic = "zuria.revived/1"


class RestBegun(Personal):
    topic = "zuria.rest.begun/1"


class Woken(Personal):
    topic = "zuria.woken/1"


class WeaponEquipped(OnSheet):
    topic = "zuria.weapon.equipped/1"
    weapon: Weapon


class ArmourWorn(OnSheet):
    topic = "zuria.armour.worn/1"
    piece: Piece
    value: int = 0


EVENTS = (
    CheckResolved,
    AttackResolved,
    OrderSet,
    TurnBegun,
    OrderEnded,
    HelpSpent,
    HelpGained,
    LanguageAsked,
    LanguageUsed,
    BlowTaken,
    BoxesCleared,
    MarksSet,
    WoundsKept,
    DyingSet,
    TrackSet,
    TraitsSet,
    Revived,
    RestBegun,
    Woken,
    WeaponEquipped,
    ArmourWorn,
)
