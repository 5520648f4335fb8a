"""Jaun Zuria's commands, facts and state."""

from collections.abc import Mapping
from typing import Literal

from rollbook.domain.commands import Command, Modifier, Side
from rollbook.domain.events import DamageHealed, DamageMarked, Event, Personal, Term, Whom
from rollbook.domain.results import Names, Resolved, Tally
from rollbook.domain.table import Table
from rollbook.domain.value import Json, Value, replace
from rollbook.domain.zuria.lore import USUAL_TRACK, Weapon, ladder

Boxes = tuple[int, int, int, int, int]
"""A count for each wound level, from scratch to dying."""
Piece = Literal["partial", "torso", "full", "none"]
NO_MARKS: Boxes = (0, 0, 0, 0, 0)


class Answers(Value):
    right: int
    asked: int


class Defence(Value):
    guard: bool = False
    covered: bool = False
    direct: bool = False


class Effort(Value):
    """A side, with the words that only this game has."""

    side: Side
    help: Modifier | None = None
    hinder: Modifier | None = None
    language: Answers | None = None
    weapon: str | int | None = None
    defence: Defence | None = None


class Check(Command, tag="zuria.check"):
    effort: Effort
    against: Effort | None = None
    target: int | None = None
    secret: bool = False


class Attack(Command, tag="zuria.attack"):
    attacker: Effort
    defender: Effort
    ranged: bool = False
    unaware: int | None = None


class Initiative(Command, tag="zuria.initiative"):
    efforts: tuple[Effort, ...]
    join: bool = False


class EndOrder(Command, tag="zuria.initiative.end"):
    pass


class NextTurn(Command, tag="zuria.next"):
    pass


class Hurt(Command, tag="zuria.damage"):
    who: tuple[int, ...]
    amount: int
    defence: Defence | None = None


class Revive(Command, tag="zuria.revive"):
    who: int


class Wake(Command, tag="zuria.wake"):
    who: int


class AskLanguage(Command, tag="zuria.language"):
    who: int
    answers: Answers


class EquipWeapon(Command, tag="zuria.equip.weapon"):
    who: tuple[int, ...]
    weapon: Weapon


class EquipArmour(Command, tag="zuria.equip.armour"):
    who: tuple[int, ...]
    piece: Piece
    value: int | None = None


class CheckResolved(Resolved):
    topic = "zuria.check.resolved/1"

    def details(self, names: Names) -> Json:
        return {"ladder": ladder(self.side.total or 0)}


class AttackResolved(CheckResolved, kw_only=True):
    topic = "zuria.attack.resolved/1"
    defender: int
    force: int
    """Strength and weapon: what a hit with no margin would deal, before resistance and armour."""
    damage: int = 0
    counterblow: int = 0

    def details(self, names: Names) -> Json:
        return super().details(names) | {"damage": self.damage, "counterblow": self.counterblow}

    def upshot(self) -> Json:
        return super().upshot() | {"damage": self.damage, "counterblow": self.counterblow}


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

    def details(self, names: Names) -> Json:
        return super().details(names) | {"order": [names[place.who] for place in self.order]}

    def upshot(self) -> Json:
        return super().upshot() | {"order": Whom(place.who for place in self.order)}


class TurnBegun(Personal):
    topic = "zuria.turn.begun/1"
    round: int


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


class Sheet(Value):
    track: Boxes = USUAL_TRACK
    marks: Boxes = NO_MARKS
    since: tuple[int, ...] = NO_MARKS
    """The entry at which each level got its first mark."""
    fallen: bool = False
    resting: bool = False
    help: int = 0
    language: tuple[Term, ...] = ()
    """Modifiers waiting for the next open roll."""
    traits: tuple[str, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    armour: tuple[ArmourWorn, ...] = ()


class Order(Value):
    places: tuple[Place, ...]
    turn: int | None = None
    round: int = 0
    helped: frozenset[int] = frozenset()
    """Who has used a help point this round."""


class Party(Value):
    sheets: Mapping[int, Sheet]
    order: Order | None = None

    def sheet(self, who: int) -> Sheet:
        return self.sheets.get(who, _UNTOUCHED)

    def changed(self, who: int, **changes: object) -> "Party":
        return replace(self, sheets={**self.sheets, who: replace(self.sheet(who), **changes)})


_UNTOUCHED = Sheet()
ZuriaTable = Table[Party]
COMMANDS = (
    Check,
    Attack,
    Initiative,
    EndOrder,
    NextTurn,
    Hurt,
    Revive,
    Wake,
    AskLanguage,
    EquipWeapon,
    EquipArmour,
)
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
