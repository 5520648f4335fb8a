"""The commands and facts that are about the record itself, and not about the table."""

from typing import Literal

from rollbook.domain.chance.faces import SeedName
from rollbook.domain.commands import Command
from rollbook.domain.events import Event
from rollbook.domain.results import SEALED
from rollbook.domain.value import Value

Verdict = Literal["stands", "success", "failure", "sealed"]


class Parent(Value):
    """The evening before, and its hash at `end`."""

    session: str
    entry: int
    link: str


class Start(Command, tag="new"):
    name: str
    system: str
    rules_version: int
    rules: dict[str, int | str]
    commitments: dict[SeedName, str]
    guessable: bool = False
    parent: Parent | None = None


class End(Command, tag="end"):
    pass


class Cut(Command, tag="cut"):
    who: int
    word: str


class Undo(Command, tag="undo"):
    entry: int | None = None
    to: int | None = None


class Redo(Command, tag="redo"):
    pass


class About(Command):
    """A command about an earlier entry. It is sealed if that entry is."""

    entry: int


class Dispute(About, tag="dispute"):
    by: int | None = None


class Ruling(About, tag="ruling"):
    verdict: Verdict

    @property
    def is_veiled(self) -> bool:
        return self.verdict == SEALED


class Reveal(Command, tag="reveal"):
    entry: int | None = None
    """None for all."""


class Concealed(Command, tag="secret"):
    """All that players see of a `--secret` line: whether it drew faces, and how."""

    generated: bool = False
    entered: bool = False

    @property
    def is_veiled(self) -> bool:
        return True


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


class DisputeOpened(Bookkeeping):
    topic = "dispute.opened/1"
    entry: int
    by: int | None = None


class RulingGiven(Bookkeeping):
    topic = "ruling.given/1"
    entry: int
    verdict: Verdict


class SealOpened(Bookkeeping):
    topic = "seal.opened/1"
    entry: int
    """The secret entry."""
    carrier: int
    """The entry that holds this seal: the secret itself, or one about it."""
    salt: str
    contents: str


COMMANDS = (Start, End, Cut, Undo, Redo, Dispute, Ruling, Reveal, Concealed)
EVENTS = (
    SessionStarted,
    CarriedOver,
    SeedRevealed,
    CutMade,
    EntryVoided,
    EntryRestored,
    EntryAmended,
    EntryPlaced,
    DisputeOpened,
    RulingGiven,
    SealOpened,
)
