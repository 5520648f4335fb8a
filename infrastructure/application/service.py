"""The application: a book, its sessions, and recording in them.

The use cases that a line of play does not need are modules beside this one, so that it does not wait for them.
"""

import os
import threading
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar, cast

from eventsourcing.application import Application, Repository
from eventsourcing.persistence import ApplicationRecorder
from eventsourcing.utils import Environment, EnvType

from rollbook.domain.games.shipped import shipped_games
from rollbook.domain.kernel.value import replace
from rollbook.domain.log.commands import End
from rollbook.domain.log.corrections.deciding import amendable
from rollbook.domain.log.entry import Request, Statement
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.start import NewSession
from rollbook.domain.registry import Registry
from rollbook.domain.syntax.cells import Loader, no_files
from rollbook.domain.syntax.line import Line
from rollbook.domain.table.prepared import Encounter
from rollbook.infrastructure.application import recording
from rollbook.infrastructure.application.access import Access, Export
from rollbook.infrastructure.application.entries import explanation
from rollbook.infrastructure.application.languages import session_language
from rollbook.infrastructure.application.sessions import Sessions
from rollbook.infrastructure.chats.courier import Courier
from rollbook.infrastructure.files.settings import default_book
from rollbook.infrastructure.files.sources import DISK, Files
from rollbook.infrastructure.logformat.codec import codec_for
from rollbook.infrastructure.logformat.listings import Listing, find_listing
from rollbook.infrastructure.results import (
    Explanation,
    Recorded,
    Result,
    Summary,
)
from rollbook.infrastructure.storage.mapper import EnvelopeMapper, PagedEventStore

if TYPE_CHECKING:
    from rollbook.infrastructure.application.seat_results import Answered, Trial
    from rollbook.infrastructure.application.seats import SeatRequests
    from rollbook.infrastructure.storage.library import Librarian
    from rollbook.infrastructure.storage.store import Store

R = TypeVar("R", bound=Result)


class Rollbook(Application[str]):
    """A book, and any exports that are opened beside it. Any thread may call it.

    A `Refusal` means that nothing was written. The book is not opened until it is needed.
    """

    events: PagedEventStore

    def __init__(self, location: str | None = None, games: Registry | None = None) -> None:
        self.games = games or shipped_games()
        self._location, self._codec = location, codec_for(self.games)
        self._book: Store | None = None
        self._opening = threading.Lock()
        super().__init__()
        self.sessions = Sessions(self._codec, self.repository, self.events, lambda: self.book, self._wake_courier)

    # Writing.

    def start(self, asked: NewSession, files: Files = DISK) -> Recorded:
        return recording.start(self.sessions, asked, files)

    def submit(
        self,
        access: Access,
        said: Statement | Line | Encounter,
        *,
        expected_entry: int | None = None,
        ask_first: bool = False,
        load: Loader = no_files,
    ) -> Recorded:
        """Record an entry, or one for each that a line names. A line is read against the table under the lock.

        `expected_entry` is the last that the caller saw. `load` gives what the line names off the record.
        With `ask_first`, an end or an undo that reaches back raises `NeedsConfirmation`.
        """
        recorded = recording.submit(self.sessions, access, recording.Submission(said, load, expected_entry, ask_first))
        if isinstance(recorded.entry.logged.said.command, End):
            self.book.database.checkpoint()
        return recorded

    # For a player's seat. Each refusal has a `code` in its fields, and holds no secret.

    def open_seats(self, access: Access) -> None:
        """Before seats are served. If the log may be a copy, this begins new series of keys."""
        self._seats.open(access)

    def take_seat(self, access: Access, who: str, secret: str, request_id: str, its_pass: str = "") -> "Answered":
        return self._seats.take(access, who, secret, Request(request_id), its_pass)

    def try_line(self, access: Access, secret: str, line: str, *, real_dice: bool = False) -> "Trial":
        """Whether a line would be accepted. It draws nothing. With `real_dice`, it asks for every face."""
        return self._seats.try_line(access, secret, line, real_dice=real_dice)

    def play_line(self, access: Access, secret: str, request: Request) -> "Answered":
        """Record a seat's request, once however often it is sent."""
        return self._seats.play(access, secret, request)

    @cached_property
    def _seats(self) -> "SeatRequests":
        from rollbook.infrastructure.application.seats import SeatRequests

        return SeatRequests(self.sessions)

    # Finding sessions.

    def open_export(self, path: str) -> Export:
        return Export(self._codec, path)

    def listings(self, export: Export | None = None) -> list[Listing]:
        """Oldest first."""
        return list(self.sessions.listings(export))

    def find(self, name: str, export: Export | None = None) -> Listing:
        return find_listing(self.listings(export), name)

    def language(self, access: Access) -> str | None:
        """The session's own, if it has one."""
        return session_language(self.sessions, access)

    def summary(self, access: Access) -> Summary:
        return self.sessions.summary(access)

    # Looking at a session.

    def ask(self, access: Access, query: Callable[[Ledger], R]) -> R:
        """The query's result, with any warnings about the session."""
        with self.sessions.reading(access) as session:
            result = query(session.ledger)
            secret = result.secret and access.actor == "gm"
            return replace(result, warnings=(*result.warnings, *session.warnings), secret=secret)

    def explain(self, access: Access, entry: int) -> Explanation:
        mended = self.sessions.mended(access)
        return self.ask(access, lambda ledger: explanation(ledger, entry, mended=mended))

    def line_to_amend(self, access: Access, entry: int) -> str:
        with self.sessions.reading(access) as session:
            return session.ledger.said(amendable(session.ledger, entry).number).line

    # The book, and the parts of an `eventsourcing` application.

    @property
    def book(self) -> "Store":
        with self._opening:
            if self._book is None:
                from rollbook.infrastructure.storage.store import Store

                self._book = Store(self._location or os.environ.get("ROLLBOOK_DB") or default_book())
            return self._book

    @cached_property
    def librarian(self) -> "Librarian":
        from rollbook.infrastructure.storage.library import Librarian

        return Librarian(self.book.recorder)

    def _wake_courier(self) -> None:
        self.courier.wake()

    @cached_property
    def courier(self) -> Courier:
        return Courier(self.book.label, self._location or os.environ.get("ROLLBOOK_DB") or self.book.label)

    def reopen(self, location: str) -> None:
        """Forget all that was read, once the book has been replaced. No other thread may be at work."""
        with self._opening:
            self._book, self._location = None, location
        self._repository = self.construct_repository()
        self.sessions = Sessions(self._codec, self.repository, self.events, lambda: self.book, self._wake_courier)
        vars(self).pop("_seats", None)
        vars(self).pop("librarian", None)
        vars(self).pop("courier", None)

    @property
    def book_label(self) -> str:
        """Where the book is, fit to show: it holds no password."""
        return self.book.label

    def close(self) -> None:
        if self._book:
            self._book.database.close()
        super().close()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        """The library would otherwise take its settings from `os.environ`."""
        return Environment(name, {})

    def construct_mapper(self) -> EnvelopeMapper:
        return EnvelopeMapper(self._codec)

    def construct_recorder(self) -> ApplicationRecorder:
        return cast(ApplicationRecorder, _BooksRecorder(self))

    def construct_event_store(self) -> PagedEventStore:
        return PagedEventStore(self.mapper, self.recorder)

    def construct_repository(self) -> Repository[str]:
        """Every session that is read stays cached, and each later read takes only the newer rows."""
        return Repository(self.events, cache_maxsize=0, deepcopy_from_cache=False)


class _BooksRecorder:
    """Stands for the book's recorder, so that reading an export opens no database and imports no SQLAlchemy."""

    def __init__(self, application: Rollbook) -> None:
        self._application = application

    def __getattr__(self, name: str) -> object:
        return getattr(self._application.book.recorder, name)
