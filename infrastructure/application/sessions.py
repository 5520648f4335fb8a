"""Reaching a session, in the book or in an export, one thread at a time."""

import gc
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from eventsourcing.application import Repository

from rollbook.domain.chance.generated import Seeds
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import InternalError, Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.log import versions
from rollbook.domain.log.commands import Start
from rollbook.domain.log.entry import Entry
from rollbook.domain.log.events import EntryMended
from rollbook.domain.views.mends import Mended, mended_in
from rollbook.infrastructure.application.access import Access, Export, check_writable
from rollbook.infrastructure.application.players_copy import PlayersCopy
from rollbook.infrastructure.application.room import check_room
from rollbook.infrastructure.logformat.codec import Codec, Unreadable
from rollbook.infrastructure.logformat.entries import (
    LARGEST_ENTRY,
    StoredEntry,
    assemble,
    encode_entry,
    keys_of,
)
from rollbook.infrastructure.logformat.listings import Listing, campaign_of
from rollbook.infrastructure.logformat.session import Extent, Session, extent_of
from rollbook.infrastructure.logformat.stored import INCONSISTENT, StoredSession, for_players
from rollbook.infrastructure.progress import tracked
from rollbook.infrastructure.results import Summary
from rollbook.infrastructure.storage.mapper import Envelope, PagedEventStore
from rollbook.infrastructure.storage.rows import envelopes, project, stored_session

if TYPE_CHECKING:
    from rollbook.infrastructure.storage.store import Store

_MANY_OBJECTS = 10_000

_ROWS_EACH = 8
"""More than most entries have."""


class Sessions:
    """A book's sessions are loaded, cached and caught up by the `eventsourcing` repository."""

    def __init__(
        self,
        codec: Codec,
        repository: Repository[str],
        events: PagedEventStore,
        book: "Callable[[], Store]",
        appended: Callable[[], None],
    ) -> None:
        """`appended` hears of new entries, before they are committed."""
        self.codec = codec
        self._repository, self._events, self._book = repository, events, book
        self._locks: dict[str, threading.RLock] = {}
        self._filtered: dict[str, PlayersCopy] = {}
        self._appended = appended

    @property
    def book(self) -> "Store":
        return self._book()

    def listings(self, export: Export | None) -> list[Listing]:
        return export.listings if export else self.book.listings()

    def campaign(self, access: Access) -> list[Access]:
        return [replace(access, listing=each) for each in campaign_of(self.listings(access.export), access.listing)]

    def mended(self, access: Access) -> Mended:
        """Of one evening. Only the later ones that mend anything are loaded."""
        if not any(each.parent == access.listing.id for each in self.listings(access.export)):
            return {}
        later = [each for each in self.campaign(access) if each.listing.parent and each.listing != access.listing]
        if access.export:
            later = [each for each in later if access.export.stored[each.listing.id].find(EntryMended)]
        else:
            later = [each for each in later if self.book.recorder.latest(each.listing.id, EntryMended.topic)]
        found: Mended = {}
        for each in later:
            with suppress(Refusal), self.reading(each) as session:
                for entry, places in mended_in([(session.name, session.ledger)])[access.listing.id].items():
                    found.setdefault(entry, []).extend(places)
        return found

    def extent(self, access: Access) -> Extent:
        session = access.listing.id
        return extent_of(access.export.stored[session]) if access.export else self.book.extent(session)

    def summary(self, access: Access) -> Summary:
        extent = self.extent(access)
        return Summary(access.listing, extent.entries, extent.link, extent.ended)

    def stored(self, access: Access, until: int | None = None) -> StoredSession:
        """`until` spares reading a book past that entry."""
        session = access.listing.id
        if access.export:
            stored = access.export.stored[session]
        else:
            rows = tracked(self._events.rows(session, about=until and until * _ROWS_EACH), tr("reading"))
            stored = stored_session(session, self.book.seeds(session), rows, until)
        return stored if access.actor == "gm" else for_players(stored)

    @contextmanager
    def reading(self, access: Access) -> Iterator[Session]:
        """The session, up to date. Nothing that leaves the block may hold on to it."""
        with self._held(access):
            if access.actor == "players":
                yield self._as_players_see_it(access)
            else:
                yield access.export.session(access.listing) if access.export else self._caught_up(access)

    @contextmanager
    def reading_all(self, accesses: Sequence[Access]) -> Iterator[list[Session]]:
        with ExitStack() as held:
            yield [held.enter_context(self.reading(access)) for access in accesses]

    @contextmanager
    def writing(self, access: Access) -> Iterator[Session]:
        """Lock and catch up; then commit, unless the block raises."""
        check_writable(access.export, access.actor)
        with self._held(access):
            session = self._cached(access) or self._caught_up(access)  # A long load should not hold the book's lock.
            version = None
            try:
                with self.book.database.transaction(session.id):
                    session = self._caught_up(access)
                    version = session.version
                    yield session
            except BaseException as error:
                if version not in (None, session.version) or not isinstance(error, Refusal):
                    self._forget(access)
                raise

    def append(self, session: Session, draft: Entry) -> Entry:
        with self.appending(session) as append:
            return append(draft, None)

    @contextmanager
    def appending(self, session: Session) -> Iterator[Callable[[Entry, datetime | None], Entry]]:
        """Gives a way to time, seal and link decided entries, which are then stored together.

        Each is given back as it will be read, so it surely can be. Its time is now, unless one is given.
        """
        waiting: list[Envelope] = []

        def append(draft: Entry, at: datetime | None) -> Entry:
            start = draft.said.command if isinstance(draft.said.command, Start) else session.ledger.start
            timed = replace(draft, at=_stamp(at, local=start.rules_version >= versions.LOCAL_TIMES_SINCE))
            stored = encode_entry(self.codec, timed, session.id, session.link)
            if stored.size > LARGEST_ENTRY:
                raise Refusal(tr("That is too much for one entry. Do it in smaller steps."))
            events = self.codec.decode_each(stored.events)
            rows = envelopes(session.id, session.version, stored, events)
            entry = assemble(self.codec, stored.number, events, stored.link, keys_of(stored.secrets))
            waiting.extend(rows)
            session.version += len(rows)
            before = session.ledger.table if entry.number > 1 else None
            session.absorb(entry)
            if before:
                check_room(self.codec, session, before, stored.size)
            return entry

        yield append
        self._events.put(waiting, numbered=False)
        self._appended()

    def append_stored(self, session: str, version: int, entries: Iterable[StoredEntry]) -> int:
        """Store entries that were decided elsewhere. Gives the stream's new version."""
        rows: list[Envelope] = []
        for stored in entries:
            rows += envelopes(session, version + len(rows), stored, self.codec.decode_each(stored.events))
        self._events.put(rows, numbered=False)
        return version + len(rows)

    def blank(self, access: Access) -> Session:
        """A session of the book before any of its rows."""
        return Session(self.codec, access.listing, self.book.seeds(access.listing.id), partial(self.stored, access))

    @contextmanager
    def _held(self, access: Access) -> Iterator[None]:
        with self._locks.get(access.listing.id) or self._locks.setdefault(access.listing.id, threading.RLock()):
            try:
                yield
            except (Unreadable, *INCONSISTENT) as error:
                raise self._blamed(access, error) from error

    def _blamed(self, access: Access, error: Exception) -> Exception:
        """An error comes of entries that the rules never decided, or else of a bug. A replay tells which."""
        from rollbook.infrastructure.audit.replay import Replay

        replay = Replay(self.codec, self.stored(access))
        deque(replay, maxlen=0)
        if bad := [finding.entry for finding in replay.findings if finding.aspect == "rules"]:
            return Refusal(
                tr(
                    "Entry {entry} is not what the rules give, so the log makes no sense from there. See: verify",
                    entry=bad[0],
                )
            )
        return InternalError(f"{type(error).__name__}: {error}")

    def _caught_up(self, access: Access) -> Session:
        def projector(session: Session | None, rows: Iterable[Envelope]) -> Session:
            if session:
                return project(session, rows)
            with collector_paused():
                return project(self.blank(access), tracked(rows, tr("loading")))

        try:
            return cast(Session, self._repository.get(access.listing.id, projector_func=cast(Any, projector)))
        except (KeyboardInterrupt, MemoryError):
            self._forget(access)
            raise

    def _cached(self, access: Access, *, evict: bool = False) -> Session | None:
        assert self._repository.cache is not None
        try:
            return cast(Session, self._repository.cache.get(access.listing.id, evict=evict))
        except KeyError:
            return None

    def _forget(self, access: Access) -> None:
        self._cached(access, evict=True)

    def _as_players_see_it(self, access: Access) -> Session:
        if access.export:
            return Session.of(self.codec, access.listing, self.stored(access))
        key = access.listing.id
        copy = self._filtered.pop(key, None)
        if not (copy and (copy.is_at(*self.book.last_link(key)) or copy.extend(self._stored_after(key, copy.version)))):
            copy = PlayersCopy(self.codec, access.listing, self.stored(replace(access, actor="gm")))
        self._filtered[key] = copy
        return copy.session

    def _stored_after(self, session: str, version: int) -> StoredSession:
        return stored_session(session, Seeds(), self._events.rows(session, gt=version))


def _stamp(at: datetime | None, *, local: bool) -> str:
    if local:
        return (at or datetime.now().astimezone()).isoformat(timespec="seconds")
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


@contextmanager
def collector_paused() -> Iterator[None]:
    """A load makes no cycles, and looking for them would be a quarter of its time."""
    was_on, young = gc.isenabled(), gc.get_count()[0]
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            if gc.get_count()[0] - young > _MANY_OBJECTS and not gc.get_freeze_count():
                # This files them as old at once, where two collections would each visit them all.
                gc.freeze()
                gc.unfreeze()
            gc.enable()
