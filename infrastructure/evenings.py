"""A session to read, wherever it lives: in a book, in an export, or behind the players' filter."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import Protocol, TypeVar

from rollbook.domain.chance.generated import Seeds
from rollbook.domain.events import Event, SessionEnded
from rollbook.domain.names import fold, match, short, suggestion
from rollbook.domain.record.entries import Entry, Secret
from rollbook.domain.record.ledger import Ledger
from rollbook.domain.record.model import SealOpened
from rollbook.domain.refusal import Refusal
from rollbook.domain.value import Value, replace
from rollbook.infrastructure import chain
from rollbook.infrastructure.codec import Unreadable, decode
from rollbook.infrastructure.packed import PackedRecords
from rollbook.infrastructure.progress import tracked
from rollbook.infrastructure.records import Keys, Record, assemble, check_link, decode_all, keys_of

E = TypeVar("E", bound=Event)

INCONSISTENT = (
    LookupError,
    ValueError,
    TypeError,
    AttributeError,
    ArithmeticError,
    StopIteration,
    RecursionError,
)
"""What well-formed events can raise when they were never decided by the rules: a forged log."""


class Fault(Value):
    entry: int
    problem: str
    where: str = ""
    """The row or line."""

    @property
    def text(self) -> str:
        good = f"Entries 1 to {self.entry - 1} are good." if self.entry > 2 else ""
        good = good or ("Entry 1 is good." if self.entry == 2 else "Nothing before it can be used.")
        return f"Entry {self.entry} is damaged{f' ({self.where})' if self.where else ''}: {self.problem}. {good}"


class Copy(Value):
    """A session's stored form, as far as it could be read. Nothing in it has been checked."""

    session: str
    records: PackedRecords
    seeds: Seeds = Seeds()
    fault: Fault | None = None
    lines: Sequence[int] = ()
    """The line of its file that each record came from."""

    def fault_at(self, entry: int, problem: str) -> Fault:
        return Fault(entry, problem, f"line {self.lines[entry - 1]}" if entry <= len(self.lines) else "")

    def find(self, kind: type[E]) -> list[tuple[int, E]]:
        """Every readable event of one kind, with its entry's place."""
        found = []
        for number, data in self.records.events_named(kind.topic):
            with suppress(Unreadable):
                found.append((number, decode(kind.topic, data)))
        return [(number, event) for number, event in found if isinstance(event, kind)]

    def keys(self) -> Keys:
        """The secrets kept in this copy, and those that the log itself has revealed."""
        revealed = [Secret(opened.salt, opened.contents) for _, opened in self.find(SealOpened)]
        return keys_of([*revealed, *self.records.secrets])


def for_players(copy: Copy) -> Copy:
    """The one filter. Everything bound for players is built from what this returns, and nothing else."""
    records = copy.records
    if records.secrets:
        records = PackedRecords(replace(record, secrets=()) for record in records)
    return replace(copy, records=records, seeds=Seeds())


class Listing(Value):
    id: str
    name: str
    system: str
    parent: str | None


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

    def copy(self) -> Copy: ...


class Shelf(Protocol):
    """Somewhere that sessions are kept."""

    def listings(self) -> list[Listing]:
        """Oldest first."""

    def evening(self, listing: Listing) -> Evening: ...


class Reading:
    """Builds a ledger record by record, checking each link, and stops for good at the first bad one."""

    def __init__(self, session: str) -> None:
        self.session = session
        self.ledger: Ledger | None = None
        self.link = chain.NO_LINK
        self.count = 0

    def checked(self, record: Record, events: Sequence[Event], keys: Keys) -> Entry:
        check_link(record, self.session, self.count + 1, self.link)
        return assemble(record.number, events, record.link, keys)

    def absorb(self, entry: Entry) -> None:
        if self.ledger is None:
            self.ledger = Ledger(entry)
        else:
            try:
                self.ledger.absorb(entry)
            except INCONSISTENT:
                self.ledger = Ledger.of(self.ledger.entries[: self.count])
                raise Unreadable("it refers to something that is not in the log") from None
        self.link, self.count = entry.link, self.count + 1


class CopiedEvening:
    def __init__(self, copy: Copy, name: str = "") -> None:
        self._copy, self._name = copy, name

    @cached_property
    def _read(self) -> tuple[Ledger, Fault | None]:
        copy, reading = self._copy, Reading(self._copy.session)
        keys, fault = copy.keys(), copy.fault
        try:
            for record in tracked(copy.records, "reading"):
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
        records = self._copy.records
        link = "".join(last.link.hex() for last in deque(records, maxlen=1))
        return Extent(len(records), link, bool(self._copy.find(SessionEnded)))

    def copy(self) -> Copy:
        return self._copy


class ExportShelf:
    """The sessions in one export file."""

    def __init__(self, copies: Sequence[Copy]) -> None:
        self._evenings = {copy.session: CopiedEvening(copy) for copy in copies}

    def listings(self) -> list[Listing]:
        return [listing_of(evening.copy()) for evening in self._evenings.values()]

    def evening(self, listing: Listing) -> Evening:
        return self._evenings[listing.id]


class PlayersShelf:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf

    def listings(self) -> list[Listing]:
        return self._shelf.listings()

    def evening(self, listing: Listing) -> Evening:
        return CopiedEvening(for_players(self._shelf.evening(listing).copy()), listing.name)


def sound_part(evening: Evening) -> Copy:
    """An evening's records, up to the first damaged one."""
    copy = evening.copy()
    if len(copy.records) > evening.ledger.last:
        copy = replace(copy, records=PackedRecords(islice(copy.records, evening.ledger.last)))
    return replace(copy, fault=None)


def listing_of(copy: Copy) -> Listing:
    try:
        first = next(iter(copy.records))
        start = Ledger(assemble(1, decode_all(first), first.link, {})).start
    except (Unreadable, Refusal, *INCONSISTENT):
        return Listing(copy.session, copy.session, "", None)
    return Listing(copy.session, start.name, start.system, start.parent.session if start.parent else None)


def find_listing(listings: Sequence[Listing], name: str) -> Listing:
    by_name = {listing.name: listing for listing in listings}
    found = match(name, by_name) or next((listing for listing in listings if listing.id == fold(name)), None)
    if found is None:
        raise Refusal(f"There is no session called {short(name)}. {suggestion(name, by_name)}".strip())
    return found


def campaigns(listings: Sequence[Listing]) -> list[list[Listing]]:
    """Sessions grouped by `new --after`, each evening after the one that it follows."""
    followers: dict[str | None, list[Listing]] = {}
    known = {listing.id for listing in listings}
    for listing in listings:
        followers.setdefault(listing.parent if listing.parent in known else None, []).append(listing)
    groups = [[first] for first in followers.pop(None, [])]
    for group in groups:
        for listing in group:
            group.extend(followers.pop(listing.id, []))
    # Only forged sessions can follow one another in a ring.
    return groups + list(followers.values())


def campaign_of(listings: Sequence[Listing], listing: Listing) -> list[Listing]:
    return next(group for group in campaigns(listings) if listing in group)
