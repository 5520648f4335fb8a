"""Where sessions are kept: a book, an export, or either as players see it."""

from collections.abc import Sequence
from typing import Protocol

from rollbook.infrastructure.application.evenings import CopiedEvening, Evening
from rollbook.infrastructure.application.listings import Listing, listing_of
from rollbook.infrastructure.logformat.sessions import StoredSession, for_players


class Shelf(Protocol):
    """Somewhere that sessions are kept."""

    def listings(self) -> list[Listing]:
        """Oldest first."""

    def evening(self, listing: Listing) -> Evening: ...


class ExportShelf:
    """The sessions in one export file."""

    def __init__(self, copies: Sequence[StoredSession]) -> None:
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
