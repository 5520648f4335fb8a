"""A book: one database, with its recorder and its catalogue of sessions."""

from contextlib import AbstractContextManager, suppress
from itertools import chain, count

from sqlalchemy import select

from rollbook.domain.chance.generated import Seeds
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.table.events import SessionEnded
from rollbook.infrastructure.logformat.codec import Unreadable
from rollbook.infrastructure.logformat.listings import Listing, find_listing
from rollbook.infrastructure.logformat.session import Extent
from rollbook.infrastructure.storage import schema
from rollbook.infrastructure.storage.location import database_at
from rollbook.infrastructure.storage.mapper import EntryLinked, read_outside
from rollbook.infrastructure.storage.recorder import Recorder

CATALOGUE = "catalogue"
"""The lock under which sessions are named."""


class Store:
    def __init__(self, location: str) -> None:
        self.database = database_at(location)
        self.recorder = Recorder(self.database)
        self._seeds: dict[str, Seeds] = {}

    @property
    def label(self) -> str:
        return self.database.backend.label

    def listings(self) -> list[Listing]:
        """Oldest first."""
        if not self.database.is_book():
            return []
        columns = schema.sessions.c
        rows = self.database.read(select(*map(schema.as_declared, columns)).order_by(columns.position))
        self._seeds.update({row.id: Seeds(row.table_seed, row.screen_seed) for row in rows})
        return [Listing(row.id, row.name, row.system, row.parent) for row in rows]

    def seeds(self, session: str) -> Seeds:
        if session not in self._seeds:
            find_listing(self.listings(), session)
        return self._seeds[session]

    def extent(self, session: str) -> Extent:
        return Extent(*self.last_link(session), self.recorder.latest(session, SessionEnded.topic) is not None)

    def last_link(self, session: str) -> tuple[int, str]:
        """With its entry. Unlike learning that a session has not ended, this looks at only the last rows."""
        with suppress(Unreadable):
            closing = read_outside(EntryLinked.topic, self.recorder.latest(session, EntryLinked.topic) or b"")
            assert isinstance(closing, EntryLinked)
            return closing.entry, closing.link
        return 0, ""

    def cataloguing(self, *sessions: str) -> AbstractContextManager[object]:
        """A transaction in which no other can name a session, or write to these."""
        return self.database.transaction(CATALOGUE, *sessions)

    def free_name(self, name: str) -> str:
        taken = {fold(listing.name) for listing in self.listings()}
        candidates = chain([name], (f"{name}-{number}" for number in count(2)))
        return next(each for each in candidates if fold(each) not in taken)

    def enter(self, listing: Listing, seeds: Seeds) -> None:
        row = {"id": listing.id, "name": listing.name, "system": listing.system, "parent": listing.parent}
        with self.database.transaction(CATALOGUE) as connection:
            connection.execute(schema.sessions.insert().values(**row, table_seed=seeds.table, screen_seed=seeds.secret))
        self._seeds[listing.id] = seeds
