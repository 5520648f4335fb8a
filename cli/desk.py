"""What a GM has open: a book or an export, and one session in it."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from rollbook.cli.options import Options
from rollbook.domain.language.cells import Row
from rollbook.domain.refusal import Refusal
from rollbook.infrastructure.application.evenings import Evening
from rollbook.infrastructure.application.listings import Listing, campaign_of, find_listing
from rollbook.infrastructure.application.shelves import ExportShelf, PlayersShelf, Shelf
from rollbook.infrastructure.files import settings

if TYPE_CHECKING:
    from rollbook.infrastructure.application.book import Book
    from rollbook.infrastructure.application.session import Session


class NoSession(Refusal):
    pass


class Desk:
    def __init__(self, options: Options, *, remember: bool = True) -> None:
        """With `remember`, the session last made or chosen is the current one next time too."""
        self.usual = options._replace(session=None)
        self.options = self.usual
        """Those of the line being run."""
        self.confirm: Callable[[str], bool] | None = None
        """Set where there is someone to ask."""
        self.folder = Path()
        """A second place to look for the files that a script names."""
        self.busy = False
        """Whether a console, a script or a program is giving the lines, so that none can start another."""
        self.notices: list[str] = []
        self._remember = remember
        self._named = options.session
        self._current: Listing | None = None
        self._book: Book | None = None
        self._exports: dict[str, ExportShelf] = {}

    def begin(self) -> None:
        """Forget the last line's options and notices, and any export opened for it alone."""
        self.options, self.notices = self.usual, []
        self._exports = {path: shelf for path, shelf in self._exports.items() if path == self.usual.export}

    def close(self) -> None:
        if self._book:
            self._book.close()

    @property
    def book(self) -> "Book":
        if self._book is None:
            from rollbook.infrastructure.application.book import Book

            self._book = Book(self.usual.db or os.environ.get("ROLLBOOK_DB") or settings.default_book())
        return self._book

    def writable_book(self) -> "Book":
        if self.options.export or self.options.players:
            raise Refusal("--from and --players are only for looking. Leave them out to use the book itself.")
        return self.book

    def shelf(self, *, for_players: bool = False) -> Shelf:
        path = self.options.export
        if path and path not in self._exports:
            from rollbook.infrastructure.logformat.jsonl import read_export

            self._exports[path] = ExportShelf(read_export(path))
        shelf: Shelf = self._exports[path] if path else self.book
        return PlayersShelf(shelf) if for_players or self.options.players else shelf

    def listing(self) -> Listing:
        if self.options.session:
            return find_listing(self.shelf().listings(), self.options.session)
        if self.options.export != self.usual.export:
            return self.shelf().listings()[-1]
        if self._current is None:
            self._current = self._find_current()
        return self._current

    def _find_current(self) -> Listing:
        listings = self.shelf().listings()
        if self._named:
            return find_listing(listings, self._named)
        if not listings:
            raise NoSession("There is no session yet. Start one, as in: new --system athkri")
        remembered = None
        if self._remember and not self.options.export and len(listings) > 1:
            remembered = settings.current_session(self.book.database.backend.label)
        return next((listing for listing in listings if listing.id == remembered), listings[-1])

    def choose(self, listing: Listing) -> None:
        if self.options.export != self.usual.export:
            raise Refusal("--from lasts for one line, so it cannot choose a session. Add --session NAME to each line.")
        self._current = listing
        if self._remember and not self.options.export:
            try:
                settings.remember_session(self.book.database.backend.label, listing.id)
            except Refusal as refusal:
                self.notices.append(f"Later commands will take the newest session, since {refusal}")

    def session(self) -> "Session":
        """The current session, to write to."""
        return self.writable_book().evening(self.listing())

    def evenings(self, *, campaign: bool = False, for_players: bool = False) -> list[Evening]:
        """The current session or its whole campaign, not yet read."""
        shelf, listing = self.shelf(for_players=for_players), self.listing()
        return [shelf.evening(each) for each in (campaign_of(shelf.listings(), listing) if campaign else [listing])]

    def read(self, evening: Evening | None = None) -> Evening:
        """An evening, the current one unless given, read up to date. Any damage goes into the reply."""
        evening = evening or self.evenings()[0]
        evening.catch_up()
        if evening.ledger and evening.damage:
            self.notices.append(evening.damage.text)
        return evening

    def load(self, name: str) -> list[Row]:
        from rollbook.infrastructure.files.spreadsheets import read_rows

        with suppress(OSError, ValueError):
            if (self.folder / name).exists() and not Path(name).exists():
                name = str(self.folder / name)
        return read_rows(name)
