"""A session, read: the ledger that its stored entries give."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Self

from rollbook.domain.chance.generated import Seeds
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.log.entry import Entry
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.table.events import SessionEnded
from rollbook.infrastructure.logformat.chain import NO_LINK, link
from rollbook.infrastructure.logformat.codec import Codec, EntryOpened, Stored, Unreadable
from rollbook.infrastructure.logformat.entries import FRAMING_TYPES, Keys, StoredEntry, assemble, check_link
from rollbook.infrastructure.logformat.listings import Listing
from rollbook.infrastructure.logformat.packed import PackedEntries
from rollbook.infrastructure.logformat.stored import Fault, StoredSession
from rollbook.infrastructure.progress import tracked


class Extent(Value):
    """How far a session has got, found without reading it all."""

    entries: int
    link: str
    ended: bool


def extent_of(stored: StoredSession) -> Extent:
    link = "".join(last.link.hex() for last in deque(stored.entries, maxlen=1))
    return Extent(len(stored.entries), link, bool(stored.find(SessionEnded)))


class Session:
    """Takes entries one by one, checking each link, and stops for good at the first bad one."""

    def __init__(self, codec: Codec, listing: Listing, seeds: Seeds, stored: Callable[[], StoredSession]) -> None:
        self.listing, self.id, self.name, self.seeds = listing, listing.id, listing.name, seeds
        self.commitments = seeds.commitments
        self.version = 0
        """The rows of its stream that it has taken, in a book."""
        self.count = 0
        self.room = (0, 0)
        """An entry, and the bytes that the table was then sure to have room for."""
        self.link = NO_LINK
        self.damage: Fault | None = None
        self._codec, self._stored = codec, stored
        self._ledger: Ledger | None = None

    @classmethod
    def of(cls, codec: Codec, listing: Listing, stored: StoredSession) -> Self:
        session, keys = cls(codec, listing, stored.seeds, lambda: stored), stored.keys()
        try:
            for entry in tracked(stored.entries, tr("reading")):
                session.absorb(session.checked(entry, codec.decode_each(entry.events), keys))
            session.damage = stored.fault
        except Unreadable as error:
            session.damage = stored.fault_at(session.count + 1, str(error))
        return session

    @property
    def ledger(self) -> Ledger:
        """Every entry up to the first damaged one."""
        if self._ledger is None:
            raise Refusal((self.damage or Fault(1, tr("its rows are missing"))).text)
        return self._ledger

    def playable(self) -> Ledger:
        """The ledger, if more entries can be added to it."""
        ledger = self.ledger
        if self.damage:
            raise Refusal(
                tr(
                    "{damage} To play on: export --gm, import that into a new book, "
                    "and have a player cut, so that the lost rolls do not come again.",
                    damage=self.damage.text,
                )
            )
        if self.commitments != ledger.start.commitments:
            raise Refusal(
                tr(
                    "The seeds of {session} are damaged. "
                    "Type restore FILE with a backup, or import a GM's export elsewhere.",
                    session=self.name,
                )
            )
        return ledger

    @property
    def warnings(self) -> tuple[str, ...]:
        return (self.damage.text,) if self.damage else ()

    def sound_part(self) -> StoredSession:
        """The stored form of the entries in the ledger."""
        stored = self._stored()
        if len(stored.entries) > self.count:
            stored = replace(stored, entries=PackedEntries(islice(stored.entries, self.count)))
        return replace(stored, fault=None)

    def checked(self, stored: StoredEntry, events: Sequence[Event], keys: Keys) -> Entry:
        check_link(stored, self.id, self.count + 1, self.link)
        return assemble(self._codec, stored.number, events, stored.link, keys)

    def if_plain(self, number: int, events: Sequence[Event], encoded: Iterable[Stored], claimed: str) -> Entry | None:
        """What `checked` gives for a sound entry that seals and restates nothing, in fewer steps. Else None."""
        if number == self.count + 1 > 1 and events and type(opened := events[0]) is EntryOpened:
            facts, true = tuple(events[1:]), link(self.link, self.id, number, encoded)
            if true.hex() == claimed and FRAMING_TYPES.isdisjoint(map(type, facts)):
                return Entry(number, opened.said, facts, None, (), opened.at, true)
        return None

    def absorb(self, entry: Entry) -> None:
        if (ledger := self._ledger) is None:
            self._ledger = self._codec.games.ledger(entry)
        else:
            try:
                ledger.absorb(entry)
            except LookupError:
                self._ledger = Ledger.of(ledger.game, ledger.entries[: self.count])
                raise Unreadable(tr("it refers to something that is not in the log")) from None
        self.link, self.count = entry.link, self.count + 1


def warnings_of(sessions: Iterable[Session]) -> tuple[str, ...]:
    return tuple(warning for session in sessions for warning in session.warnings)


def heading_of(ledger: Ledger, name: str | None = None) -> str:
    """An evening's name, then its title if it has one. The name is the one on record unless another is given."""
    name = name or ledger.start.name
    return f"{name}: {ledger.table.title}" if ledger.table.title else name
