"""A session in a book, open for play. One entry is one transaction."""

import gc
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from rollbook.domain.chance.generated import Seeds
from rollbook.domain.log.decide import Decision, decide_entry
from rollbook.domain.log.entry import Entry, Statement
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.refusal import Refusal
from rollbook.domain.value import replace
from rollbook.infrastructure.application.evenings import Extent, Reading
from rollbook.infrastructure.application.listings import Listing
from rollbook.infrastructure.logformat import entries
from rollbook.infrastructure.logformat.codec import Unreadable
from rollbook.infrastructure.logformat.entries import NO_KEYS, StoredEntry, assemble, decode_all, keys_of
from rollbook.infrastructure.logformat.packed import PackedEntries
from rollbook.infrastructure.logformat.sessions import Fault, StoredSession
from rollbook.infrastructure.progress import tracked
from rollbook.infrastructure.storage.application import Envelope, Streams
from rollbook.infrastructure.storage.database import ConnectionLost
from rollbook.infrastructure.storage.rows import DamagedRow, records_in


def stamp(draft: Entry, session: str, before: bytes) -> tuple[StoredEntry, Entry]:
    """A decided entry as it will be stored, and as it will be read back: encoding alone checks nothing."""
    record = entries.write(replace(draft, at=time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())), session, before)
    if record.size > entries.LARGEST_ENTRY:
        raise Refusal("That is too much for one entry. Do it in smaller steps.")
    return record, assemble(record.number, decode_all(record), record.link, keys_of(record.secrets))


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A load makes no cycles, and looking for them would be a quarter of its time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


class Session:
    _reading: Reading
    _version: int
    _damage: Fault | None

    def __init__(self, streams: Streams, listing: Listing, seeds: Seeds) -> None:
        self._streams, self.listing, self.seeds = streams, listing, seeds
        self._commitments = seeds.commitments
        self._forget()

    @property
    def name(self) -> str:
        return self.listing.name

    @property
    def ledger(self) -> Ledger:
        if self._reading.ledger is None:
            self.catch_up()
        if self._reading.ledger is None:
            raise Refusal((self._damage or Fault(1, "its rows are missing")).text)
        return self._reading.ledger

    @property
    def damage(self) -> Fault | None:
        return self._damage

    def catch_up(self) -> None:
        """Read whatever has been recorded since, here or at another terminal."""
        try:
            if self._version:
                self._project(self._streams.since(self.listing.id, self._version))
            else:
                with _collector_paused():
                    self._streams.load(self.listing.id, lambda rows: self._project(tracked(rows, "loading")))
        except (KeyboardInterrupt, MemoryError):
            self._forget()
            raise

    def copy(self) -> StoredSession:
        found = PackedEntries()
        fault = None
        try:
            for record, _, _ in records_in(tracked(self._streams.stored(self.listing.id), "reading")):
                found.append(record)
        except DamagedRow as error:
            fault = Fault(len(found) + 1, str(error), f"row {error.version} of its stream")
        return StoredSession(
            self.listing.id, found, self.seeds, fault or (None if found else Fault(1, "its rows are missing"))
        )

    def extent(self) -> Extent:
        return self._streams.extent(self.listing.id)

    def preview(self, read: Callable[[Ledger], Statement]) -> Decision:
        self.catch_up()
        return self._decide(read)

    def record(self, read: Callable[[Ledger], Statement]) -> Decision:
        """Lock, catch up, decide, append and commit. Only then does anyone see the dice."""
        if not self._version:
            self.catch_up()  # A long load should not hold the lock.
        attempt: list[Decision] = []
        try:
            return self._commit(read, attempt)
        except ConnectionLost:
            return self._recover(read, attempt)

    def _commit(self, read: Callable[[Ledger], Statement], attempt: list[Decision]) -> Decision:
        with self._streams.database.transaction(self.listing.id):
            self.catch_up()
            decision = self._decide(read)
            record, entry = stamp(decision.entry, self.listing.id, self._reading.link)
            attempt.append(replace(decision, entry=entry))
            version = self._streams.append(self.listing.id, self._version, [record])
        try:
            self._reading.absorb(entry)
            self._version = version
        except BaseException:
            self._forget()
            raise
        return attempt[-1]

    def _recover(self, read: Callable[[Ledger], Statement], attempt: list[Decision]) -> Decision:
        """After a dropped connection, the log says whether the commit got through. The lock waits for it."""
        try:
            with self._streams.database.transaction(self.listing.id):
                self.catch_up()
            for decision in attempt:
                number = decision.entry.number
                if number <= self.ledger.last and self.ledger.entry(number).link == decision.entry.link:
                    return decision
            return self._commit(read, attempt)
        except Refusal as refusal:
            if not attempt:
                raise
            raise Refusal(f"{refusal} The connection dropped: check log before you type that line again.") from None

    def _decide(self, read: Callable[[Ledger], Statement]) -> Decision:
        ledger = self.ledger
        if self._damage:
            raise Refusal(
                f"{self._damage.text} To play on: export --gm, import that into a new book, "
                "and have a player cut, so that the lost rolls do not come again."
            )
        if self._commitments != ledger.start.commitments:
            raise Refusal(f"The seeds of {self.name} are damaged. Restore a backup, or import a GM's export elsewhere.")
        return decide_entry(ledger, read(ledger), self.seeds)

    def _project(self, envelopes: Iterable[Envelope]) -> Reading:
        reading = self._reading
        if self._damage:
            return reading
        try:
            for record, rows, version in records_in(envelopes):
                events = []
                for row in rows:
                    if row.event is None or isinstance(row.event, Unreadable):
                        raise DamagedRow(row.originator_version, str(row.event))
                    events.append(row.event)
                entry = reading.checked(record, events, keys_of(record.secrets) if record.secrets else NO_KEYS)
                if entry.seal or entry.restated:
                    entries.check_secrets_kept(record)
                reading.absorb(entry)
                self._version = version
        except DamagedRow as error:
            self._damage = Fault(reading.count + 1, str(error), f"row {error.version} of its stream")
        except Unreadable as error:
            self._damage = Fault(reading.count + 1, str(error), f"rows {self._version + 1} to {version} of its stream")
        return reading

    def _forget(self) -> None:
        self._reading = Reading(self.listing.id)
        self._version = 0
        self._damage = None
