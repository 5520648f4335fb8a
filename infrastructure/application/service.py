"""Rollbook's use cases. A method imports its own module, so that a shell command loads only what it needs."""

import os
import threading
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar, cast

from eventsourcing.application import Application, Repository
from eventsourcing.persistence import ApplicationRecorder
from eventsourcing.utils import Environment, EnvType

from rollbook.domain.games.registry import Registry
from rollbook.domain.games.shipped import shipped_games
from rollbook.domain.kernel.value import replace
from rollbook.domain.language.cells import Loader, no_files
from rollbook.domain.language.line import Line
from rollbook.domain.log.commands import End
from rollbook.domain.log.corrections.deciding import amendable
from rollbook.domain.log.corrections.rejudge import Revision
from rollbook.domain.log.entry import Request, Statement
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.start import NewSession
from rollbook.domain.table.commands import Command
from rollbook.infrastructure.application import recording
from rollbook.infrastructure.application.access import Access, Actor, Export
from rollbook.infrastructure.application.entries import explanation
from rollbook.infrastructure.application.filters import LogFilter
from rollbook.infrastructure.application.languages import session_language
from rollbook.infrastructure.application.results import (
    Audited,
    BackedUp,
    Chances,
    ClassReport,
    Explanation,
    Exported,
    History,
    Imported,
    Log,
    Luck,
    NeedsFaces,
    Overview,
    ReceiptFor,
    Recorded,
    Replayed,
    Restored,
    Result,
    SessionList,
    State,
    Submitted,
    Summary,
    WhatIf,
)
from rollbook.infrastructure.application.sessions import Sessions
from rollbook.infrastructure.files.game_files import GameReader, own_game
from rollbook.infrastructure.files.settings import default_book
from rollbook.infrastructure.logformat.codec import codec_for
from rollbook.infrastructure.logformat.listings import Listing, find_listing
from rollbook.infrastructure.logformat.session import warnings_of
from rollbook.infrastructure.storage.mapper import EnvelopeMapper, PagedEventStore

if TYPE_CHECKING:
    from rollbook.infrastructure.application.board import Board, Focus
    from rollbook.infrastructure.application.page import PlayersPages
    from rollbook.infrastructure.application.seat_results import Answered, Trial
    from rollbook.infrastructure.application.seats import SeatRequests
    from rollbook.infrastructure.storage.store import Store

R = TypeVar("R", bound=Result)


class Rollbook(Application[str]):
    """The one door to a book and to exports. Any thread may call it.

    A `Refusal` means that nothing was written. The book is not opened until it is needed.
    """

    events: PagedEventStore

    def __init__(self, location: str | None = None, games: Registry | None = None) -> None:
        self.games = games or shipped_games()
        self._location, self._codec = location, codec_for(self.games)
        self._book: Store | None = None
        self._opening = threading.Lock()
        super().__init__()
        self._sessions = Sessions(self._codec, self.repository, self.events, lambda: self.book)

    # Writing.

    def start(self, asked: NewSession, read_game: GameReader = own_game) -> Recorded:
        return recording.start(self._sessions, asked, read_game)

    def submit(
        self,
        access: Access,
        said: Statement | Line,
        *,
        expected_entry: int | None = None,
        ask_first: bool = False,
        load: Loader = no_files,
    ) -> Submitted:
        """Record an entry, or one for each that a line names. A line is read against the table under the lock.

        `expected_entry` is the last that the caller saw. `ask_first` stops short of an end, or of an undo that
        reaches back. `load` gives the rows of a file that the line names.
        """
        outcome = recording.submit(self._sessions, access, recording.Submission(said, load, expected_entry, ask_first))
        if isinstance(outcome, Recorded) and isinstance(outcome.entry.logged.said.command, End):
            self.book.database.fold()
        return outcome

    def import_export(self, export: Export) -> Imported:
        from rollbook.infrastructure.application import importing

        return importing.import_export(self._sessions, export)

    # For a player's seat. Each refusal has a `code` in its fields, and holds no secret.

    def open_seats(self, access: Access) -> None:
        """Before seats are served. If the log may be a copy, this begins new series of keys."""
        self._seats.open(access)

    def take_seat(self, access: Access, who: str, secret: str, request_id: str) -> "Answered":
        return self._seats.take(access, who, secret, Request(request_id))

    def try_line(self, access: Access, secret: str, line: str) -> "Trial | NeedsFaces":
        """Whether a line would be accepted. It draws nothing."""
        return self._seats.try_line(access, secret, line)

    def play_line(self, access: Access, secret: str, request: Request) -> "Answered | NeedsFaces":
        """Record a seat's request, once however often it is sent."""
        return self._seats.play(access, secret, request)

    @cached_property
    def _seats(self) -> "SeatRequests":
        from rollbook.infrastructure.application.seats import SeatRequests

        return SeatRequests(self._sessions)

    # Finding sessions.

    def open_export(self, path: str) -> Export:
        return Export(self._codec, path)

    def listings(self, export: Export | None = None) -> list[Listing]:
        """Oldest first."""
        return list(self._sessions.listings(export))

    def find(self, name: str, export: Export | None = None) -> Listing:
        return find_listing(self.listings(export), name)

    def language(self, access: Access) -> str | None:
        """The session's own, if it has one."""
        return session_language(self._sessions, access)

    def summary(self, access: Access) -> Summary:
        return self._sessions.summary(access)

    def session_list(self, current: Access) -> SessionList:
        from rollbook.infrastructure.application.campaigns import campaign_rows

        return SessionList(campaign_rows(self._sessions, current), None if current.export else self.book_label)

    # Looking at a session.

    def state(self, access: Access, *, who: str | None = None, at: int | None = None) -> State:
        from rollbook.infrastructure.application import queries

        name = access.listing.name
        return self._ask(access, lambda ledger: queries.state(name, ledger if at is None else ledger.until(at), who))

    def log_of(self, access: Access, wanted: LogFilter) -> Log:
        from rollbook.infrastructure.application import queries

        return self._ask(access, lambda ledger: queries.log(access.listing.name, ledger, wanted))

    def explain(self, access: Access, entry: int) -> Explanation:
        return self._ask(access, lambda ledger: explanation(ledger, entry))

    def history(self, access: Access, who: str, thing: str | None = None) -> History:
        from rollbook.infrastructure.application import queries

        return self._ask(access, lambda ledger: queries.history(ledger, who, thing))

    def luck(self, access: Access, *, who: str | None = None, campaign: bool = False) -> Luck:
        from rollbook.infrastructure.application import queries

        with self._sessions.reading_all(self._sessions.campaign(access) if campaign else [access]) as evenings:
            return replace(queries.luck([each.ledger for each in evenings], who), warnings=warnings_of(evenings))

    def class_report(self, access: Access, *, who: str | None = None, campaign: bool = False) -> ClassReport:
        """Each pupil's answers to the language questions. It is refused to players."""
        from rollbook.infrastructure.application import classroom

        return classroom.report(self._sessions, access, who, campaign)

    def save_class_report(
        self,
        access: Access,
        path: str | None = None,
        *,
        format: str | None = None,
        who: str | None = None,
        campaign: bool = False,
        separator: str | None = None,
        force: bool = False,
    ) -> ClassReport:
        """As `csv` or `html`. Without a path, the bytes are in the result's `content`."""
        from rollbook.infrastructure.application import classroom

        return classroom.saved(
            self._sessions, access, path, format=format, who=who, campaign=campaign, separator=separator, force=force
        )

    def receipt(self, access: Access, entry: int | None = None) -> ReceiptFor:
        from rollbook.infrastructure.application import queries

        return self._ask(access, lambda ledger: queries.receipt(access.listing.name, ledger, entry))

    def odds(self, access: Access, asked: Command | Line, load: Loader = no_files) -> Chances:
        from rollbook.infrastructure.application import questions

        return self._ask(access, lambda ledger: questions.odds(self.games, ledger, asked, load))

    def whatif(self, access: Access, asked: Revision | Line, load: Loader = no_files) -> WhatIf:
        from rollbook.infrastructure.application import questions

        return self._ask(access, lambda ledger: questions.whatif(self.games, ledger, asked, load))

    # For a console or a page.

    def overview(self, access: Access, *, after: int | None = None) -> Overview:
        """The table in a few words, with the entries that follow `after`."""
        from rollbook.infrastructure.application import queries

        with self._sessions.reading(access) as session:
            return queries.overview(access.listing, session.ledger, after)

    def next_words(self, access: Access, before: str) -> list[str]:
        """The names, stats and words of the game that could follow the start of a line."""
        from rollbook.infrastructure.application import queries

        with self._sessions.reading(access) as session:
            return list(queries.next_words(session.ledger, before))

    def board(self, access: Access, focus: "Focus") -> "Board":
        from rollbook.infrastructure.application.board import board

        with self._sessions.reading(access) as session:
            return board(session, focus)

    def line_to_amend(self, access: Access, entry: int) -> str:
        with self._sessions.reading(access) as session:
            return session.ledger.said(amendable(session.ledger, entry).number).line

    @property
    def for_players(self) -> "PlayersPages":
        from rollbook.infrastructure.application.page import PlayersPages

        return PlayersPages(self._sessions)

    # Checking and copying.

    def replay(self, access: Access, *, to: int | None = None) -> Replayed:
        from rollbook.infrastructure.application import replaying

        return replaying.replayed(self._codec, access.listing.name, self._sessions.stored(access), to)

    def verify(
        self, access: Access, *, receipts: Iterable[str] = (), campaign: bool = False, record: bool = False
    ) -> Audited:
        from rollbook.infrastructure.application import verifying

        accesses = self._sessions.campaign(access) if campaign else [access]
        return verifying.verify(
            self._sessions, accesses, verifying.gather_receipts(receipts), as_campaign=campaign, record_alone=record
        )

    def verify_export(
        self,
        export: Export,
        *,
        actor: Actor = "gm",
        receipts: Iterable[str] = (),
        campaign: bool = False,
        record: bool = False,
    ) -> Audited:
        """Audit every session in a file. With `record`, what a page shows is left out."""
        from rollbook.infrastructure.application import verifying

        accesses = [Access(listing, export, actor) for listing in export.listings]
        return verifying.verify(
            self._sessions, accesses, verifying.gather_receipts(receipts), as_campaign=campaign, record_alone=record
        )

    def export(
        self,
        access: Access,
        path: str | None = None,
        *,
        format: str | None = None,
        gm: bool = False,
        campaign: bool = False,
        separator: str | None = None,
        force: bool = False,
        story: bool = False,
    ) -> Exported:
        """Without `force`, it replaces only an earlier export of the same session, for the same readers."""
        from rollbook.infrastructure.application import exporting

        return exporting.export(
            self._sessions,
            access,
            path,
            format=format,
            gm=gm,
            campaign=campaign,
            separator=separator,
            force=force,
            story=story,
        )

    def back_up(self, path: str, *, force: bool = False) -> BackedUp:
        from rollbook.infrastructure.application import backups

        return backups.back_up(self.book, path, force)

    def restore(self, path: str, *, force: bool = False) -> Restored:
        """Put a backup in the book's place. `force` takes one that fails its audit. No other thread may be at work."""
        from rollbook.infrastructure.application import restoring

        restored = restoring.restore(self.book, path, force, lambda location: Rollbook(location, self.games))
        with self._opening:
            self._book, self._location = None, restored.book
        self._repository = self.construct_repository()
        self._sessions = Sessions(self._codec, self.repository, self.events, lambda: self.book)
        vars(self).pop("_seats", None)
        return restored

    def _ask(self, access: Access, query: Callable[[Ledger], R]) -> R:
        with self._sessions.reading(access) as session:
            result = query(session.ledger)
            secret = result.secret and access.actor == "gm"
            return replace(result, warnings=(*result.warnings, *session.warnings), secret=secret)

    # The book, and the library's parts.

    @property
    def book(self) -> "Store":
        with self._opening:
            if self._book is None:
                from rollbook.infrastructure.storage.store import Store

                self._book = Store(self._location or os.environ.get("ROLLBOOK_DB") or default_book())
            return self._book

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
