"""A session to read, wherever it lives: in a book, in an export, or behind the players' filter."""

from collections import deque
from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from typing import Protocol

from rollbook.domain.chance.generated import Seeds
from rollbook.domain.event import Event
from rollbook.domain.games.shipped import shipped_games
from rollbook.domain.log.entry import Entry
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.refusal import Refusal
from rollbook.domain.table.events import SessionEnded
from rollbook.domain.value import Value, replace
from rollbook.infrastructure.logformat import chain
from rollbook.infrastructure.logformat.codec import Unreadable
from rollbook.infrastructure.logformat.entries import Keys, StoredEntry, assemble, check_link, decode_all
from rollbook.infrastructure.logformat.packed import PackedEntries
from rollbook.infrastructure.logformat.sessions import INCONSISTENT, Fault, StoredSession
from rollbook.infrastructure.progress import tracked


class Extent(Value):
    """How far a session has got, found without reading it all."""

    entries: int
    link: str
    ended: bool


class Evening(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def ledger(self) -> Ledger:
        """Every entry up to the first damaged one."""

    @property
    def damage(self) -> Fault | None: ...

    @property
    def seeds(self) -> Seeds: ...

    def catch_up(self) -> None: ...

    def extent(self) -> Extent: ...

    def copy(self) -> StoredSession: ...


class Reading:
    """Builds a ledger record by record, checking each link, and stops for good at the first bad one."""

    def __init__(self, session: str) -> None:
        self.session = session
        self.ledger: Ledger | None = None
        self.link = chain.NO_LINK
        self.count = 0

    def checked(self, record: StoredEntry, events: Sequence[Event], keys: Keys) -> Entry:
        check_link(record, self.session, self.count + 1, self.link)
        return assemble(record.number, events, record.link, keys)

    def absorb(self, entry: Entry) -> None:
        if self.ledger is None:
            self.ledger = shipped_games().ledger(entry)
        else:
            try:
                self.ledger.absorb(entry)
            except INCONSISTENT:
                self.ledger = Ledger.of(self.ledger.game, self.ledger.entries[: self.count])
                raise Unreadable("it refers to something that is not in the log") from None
        self.link, self.count = entry.link, self.count + 1


class CopiedEvening:
    def __init__(self, copy: StoredSession, name: str = "") -> None:
        self._copy, self._name = copy, name

    @cached_property
    def _read(self) -> tuple[Ledger, Fault | None]:
        copy, reading = self._copy, Reading(self._copy.session)
        keys, fault = copy.keys(), copy.fault
        try:
            for record in tracked(copy.entries, "reading"):
                reading.absorb(reading.checked(record, decode_all(record), keys))
        except Unreadable as error:
            fault = copy.fault_at(reading.count + 1, str(error))
        if reading.ledger is None:
            raise Refusal(fault.text if fault else "That session has no entries.")
        return reading.ledger, fault

    @property
    def name(self) -> str:
        return self._name or self.ledger.start.name

    @property
    def ledger(self) -> Ledger:
        return self._read[0]

    @property
    def damage(self) -> Fault | None:
        return self._read[1]

    @property
    def seeds(self) -> Seeds:
        return self._copy.seeds

    def catch_up(self) -> None:
        pass

    def extent(self) -> Extent:
        records = self._copy.entries
        link = "".join(last.link.hex() for last in deque(records, maxlen=1))
        return Extent(len(records), link, bool(self._copy.find(SessionEnded)))

    def copy(self) -> StoredSession:
        return self._copy


def sound_part(evening: Evening) -> StoredSession:
    """An evening's records, up to the first damaged one."""
    copy = evening.copy()
    if len(copy.entries) > evening.ledger.last:
        copy = replace(copy, entries=PackedEntries(islice(copy.entries, evening.ledger.last)))
    return replace(copy, fault=None)
