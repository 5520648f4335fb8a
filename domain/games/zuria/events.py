"""Jaun Zuria's facts."""

from typing import Literal

from rollbook.domain.chance.tally import Tally, Term
from rollbook.domain.event import Detail, Event, Personal, Whom
from rollbook.domain.games.zuria.commands import Answers, Piece
from rollbook.domain.games.zuria.lists import Weapon, ladder
from rollbook.domain.table.events import DamageHealed, DamageMarked
from rollbook.domain.table.order import Turn
from rollbook.domain.table.results import Names, Resolved
from rollbook.domain.value import Value

Boxes = tuple[int, int, int, int, int]
"""A count for each wound level, from scratch to dying."""


class CheckDetails(Value):
    ladder: str


class AttackDetails(CheckDetails):
    damage: int
    counterblow: int


class OrderDetails(CheckDetails):
    order: tuple[str, ...]


class CheckResolved(Resolved):
    topic = "zuria.check.resolved/1"

    @property
    def rung(self) -> str:
        return ladder(self.side.total or 0)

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

    def details(self, names: Names) -> Value:
        return AttackDetails(self.rung, self.damage, self.counterblow)

    def noticed(self) -> tuple[Detail, ...]:
        return (Detail("counterblow", self.counterblow),)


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
    def tallies(self) -> tuple[Tally, ...]:
        return (self.side, *self.others)

    def details(self, names: Names) -> Value:
        return OrderDetails(self.rung, tuple(names[place.who] for place in self.order))

    def noticed(self) -> tuple[Detail, ...]:
        return (Detail("order", Whom(place.who for place in self.order)),)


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
    def working(self) -> tuple[Term, ...]:
        return self.terms


class BoxesCleared(DamageHealed):
    topic = "zuria.boxes.cleared/1"
    marks: Boxes


class MarksSet(Personal):
    topic = "zuria.marks.set/1"
    marks: Boxes
    fallen: bool = False


class TrackSet(Personal):
    topic = "zuria.track.set/1"
    track: Boxes


class TraitsSet(Personal):
    topic = "zuria.traits.set/1"
    traits: tuple[str, ...]


class Revived(Personal):
    topic = "zuria.revived/1"


class RestBegun(Personal):
    topic = "zuria.rest.begun/1"


class Woken(Personal):
    topic = "zuria.woken/1"


class WeaponEquipped(Personal):
    topic = "zuria.weapon.equipped/1"
    weapon: Weapon


class ArmourWorn(Personal):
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
    TrackSet,
    TraitsSet,
    Revived,
    RestBegun,
    Woken,
    WeaponEquipped,
    ArmourWorn,
)
