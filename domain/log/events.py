"""The facts that are about the log itself, and not about the table."""

from collections.abc import Iterable
from typing import Self

from rollbook.domain.chance.faces import Die, Drawn, SeedName
from rollbook.domain.kernel.event import Event, Personal
from rollbook.domain.kernel.value import replace
from rollbook.domain.log.commands import Parent, Verdict
from rollbook.domain.table.state import GM


class Bookkeeping(Event):
    """A fact that the ledger acts on."""


class SessionStarted(Event):
    topic = "session.started/1"
    name: str
    system: str
    rules_version: int
    commitments: dict[SeedName, str]
    guessable: bool = False


class CarriedOver(Event):
    """The next `facts` events rebuild what the parent evening left behind."""

    topic = "session.carried-over/1"
    parent: Parent
    facts: int


class SeedRevealed(Event):
    topic = "seed.revealed/1"
    seed: SeedName
    value: str


class CutMade(Bookkeeping):
    topic = "cut.made/1"
    who: int
    word: str


class ChanceRenewed(Bookkeeping):
    topic = "chance.renewed/1"
    since = 3
    word: str = ""

    def without_hidden(self) -> Self:
        return replace(self, word="")


class EntryVoided(Bookkeeping):
    topic = "entry.voided/1"
    entry: int


class EntryRestored(Bookkeeping):
    topic = "entry.restored/1"
    entry: int


class EntryAmended(Bookkeeping):
    topic = "entry.amended/1"
    entry: int


class EntryPlaced(Bookkeeping):
    """This entry was played earlier than it was recorded, just after entry `after`."""

    topic = "entry.placed/1"
    after: int


class RollRepeated(Bookkeeping):
    """This entry takes the place of that one, for as long as it is not undone."""

    topic = "roll.repeated/1"
    since = 3
    entry: int


class DisputeOpened(Bookkeeping):
    topic = "dispute.opened/1"
    entry: int
    by: int | None = None


class RulingGiven(Bookkeeping):
    topic = "ruling.given/1"
    entry: int
    verdict: Verdict
    place: int | None = None
    of: int | None = None
    """For a further roll: its place, and its target."""
    grade: str = ""


class FacesAdded(Bookkeeping):
    """The draws that follow are for another entry, which this correction leaves in need of them."""

    topic = "faces.added/1"
    since = 3
    entry: int


class SealOpened(Bookkeeping):
    topic = "seal.opened/1"
    entry: int
    """The secret entry."""
    carrier: int
    """The entry that holds this seal: the secret itself, or one about it."""
    salt: str
    contents: str


class CardPicked(Drawn, kw_only=True):
    """A card that `amend --draw` generated, with those that it was picked from."""

    topic = "card.picked/1"
    since = 2
    among: tuple[str, ...]
    card: str

    @property
    def kinds(self) -> set[Die | str]:
        return {"card"}


class Seating(Bookkeeping):
    """A fact about one character's seat."""

    since = 2
    who: int


class SeatTaken(Seating):
    topic = "seat.taken/1"
    holder: str
    """The hash of the seat's secret."""


class SeatRevoked(Seating):
    topic = "seat.revoked/1"


class KeysBegun(Seating):
    topic = "keys.begun/1"
    salt: str
    commitment: str


class KeyUsed(Seating):
    topic = "key.used/1"
    key: str
    commitment: str
    """To the next key."""


class CallMade(Event):
    topic = "call.made/1"
    since = 2
    by: int
    """Whose seat is to roll."""
    who: int = GM
    label: str = ""
    against: int = GM
    target: str = ""
    """These four are for a call whose line is sealed. They are what players will see of its result's heading."""


class ProposalMade(Personal):
    topic = "proposal.made/1"
    since = 3
    line: str


class ProposalDeclined(Event):
    topic = "proposal.declined/1"
    since = 3
    entry: int


class EntryMended(Event):
    topic = "entry.mended/1"
    since = 3
    session: str
    name: str
    entry: int
    line: str = ""


class RollSpoiled(Personal):
    """The joint faces were more than the rules could judge, as when explosions pass the limit on dice."""

    topic = "roll.spoiled/1"
    since = 2


LOG_EVENTS = (
    SeatTaken,
    SeatRevoked,
    KeysBegun,
    KeyUsed,
    CallMade,
    ProposalMade,
    ProposalDeclined,
    EntryMended,
    RollSpoiled,
    CardPicked,
    SessionStarted,
    CarriedOver,
    SeedRevealed,
    CutMade,
    ChanceRenewed,
    EntryVoided,
    EntryRestored,
    EntryAmended,
    EntryPlaced,
    RollRepeated,
    DisputeOpened,
    RulingGiven,
    FacesAdded,
    SealOpened,
)


def undone_or_restored(facts: Iterable[Event]) -> list[int]:
    """The entries that the facts of an undo or a redo name."""
    return [fact.entry for fact in facts if isinstance(fact, EntryVoided | EntryRestored)]
