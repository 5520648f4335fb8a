"""Athkri's facts."""

from rollbook.domain.chance.faces import Deck
from rollbook.domain.games.athkri.commands import JokerUse, Keep
from rollbook.domain.kernel.event import Detail, Event, Personal, Whom
from rollbook.domain.kernel.value import Value
from rollbook.domain.table.results import Names, Resolved


class Hand(Value):
    """A check's cards, with the deck and the reading that judge them throughout."""

    cards: tuple[str, ...]
    deck: Deck
    critical_from: int
    extra: str | None = None
    advantage: bool = False
    disadvantage: bool = False


class CheckDetails(Value):
    kept: int | None


class CheckResolved(Resolved, kw_only=True):
    topic = "athkri.check.resolved/1"
    hand: Hand
    kept: int | None = None
    settled: bool = False
    secret: bool = False
    together: int | None = None
    """The first entry of the line that made or asked for this check among others. Such checks stay open together."""

    def details(self, names: Names) -> Value:
        return CheckDetails(self.kept)


class DamageResolved(Resolved):
    topic = "athkri.damage.resolved/1"


class JokerKept(Personal):
    topic = "athkri.joker.kept/1"

    def noticed(self) -> tuple[Detail, ...]:
        return (Detail("joker", Whom([self.who])),)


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
