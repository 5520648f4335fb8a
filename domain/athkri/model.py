"""Athkri's commands, facts and state."""

from collections.abc import Mapping
from typing import Literal

from rollbook.domain.chance.faces import Deck
from rollbook.domain.commands import Command, Side
from rollbook.domain.events import Event, Personal, Whom
from rollbook.domain.results import Names, Resolved
from rollbook.domain.table import Table
from rollbook.domain.value import Json, Value, replace

Keep = Literal["high", "low"]
JokerUse = Literal["face", "succeed", "fail"]

STATS = {"luck": "luck", "suerte": "luck"}


class Check(Command, tag="athkri.check"):
    side: Side
    target: int | None = None
    keep: Keep | None = None
    secret: bool = False


class PlayChip(Command, tag="athkri.chip"):
    payer: int
    check: int
    keep: Keep | None = None


class SpendJoker(Command, tag="athkri.joker"):
    who: int
    use: JokerUse
    check: int | None = None


class DrawDamage(Command, tag="athkri.damage"):
    who: tuple[int, ...]
    cards: int
    bonus: int = 0


class Hand(Value):
    """A check's cards, with the deck and the reading that judge them throughout."""

    cards: tuple[str, ...]
    deck: Deck
    critical_from: int
    extra: str | None = None
    advantage: bool = False
    disadvantage: bool = False


class CheckResolved(Resolved, kw_only=True):
    topic = "athkri.check.resolved/1"
    hand: Hand
    kept: int | None = None
    settled: bool = False
    secret: bool = False

    def details(self, names: Names) -> Json:
        return {"kept": self.kept}


class DamageResolved(Resolved):
    topic = "athkri.damage.resolved/1"


class JokerKept(Personal):
    topic = "athkri.joker.kept/1"

    def upshot(self) -> Json:
        return {"joker": Whom([self.who])}


class JokerSpent(Personal):
    topic = "athkri.joker.spent/1"
    use: JokerUse


class JokerReturned(Personal):
    topic = "athkri.joker.returned/1"


class FaceCardAdded(Event):
    topic = "athkri.face-card.added/1"
    card: str


class FaceCardsRemoved(Event):
    topic = "athkri.face-cards.removed/1"


class ChipPaid(Personal):
    topic = "athkri.chip.paid/1"
    to: int
    keep: Keep


class ChipsDealt(Personal):
    topic = "athkri.chips.dealt/1"
    count: int


class ChipsDiscarded(Personal):
    topic = "athkri.chips.discarded/1"
    count: int


class Felt(Value):
    """What lies on an Athkri table."""

    deck: Deck
    holders: frozenset[int]
    spent_at: Mapping[int, int]
    """The entry at which each player last spent a Joker."""
    chips: Mapping[int, int]
    check: CheckResolved | None = None
    """The open check."""

    def with_chips(self, who: int, more: int) -> "Felt":
        return replace(self, chips={**self.chips, who: self.chips.get(who, 0) + more})


AthkriTable = Table[Felt]
BLANK = Felt(Deck(jokers=2), frozenset(), {}, {})
COMMANDS = (Check, PlayChip, SpendJoker, DrawDamage)
EVENTS = (
    CheckResolved,
    DamageResolved,
    JokerKept,
    JokerSpent,
    JokerReturned,
    FaceCardAdded,
    FaceCardsRemoved,
    ChipPaid,
    ChipsDealt,
    ChipsDiscarded,
)
