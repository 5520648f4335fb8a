"""A book: every session in one database."""

import secrets
import time
from collections.abc import Sequence
from itertools import chain, count

from sqlalchemy import select

from rollbook.domain.chance.generated import Seeds, seeds_from
from rollbook.domain.games.shipped import shipped_games
from rollbook.domain.language.new import start_of
from rollbook.domain.log.carry_over import left_behind
from rollbook.domain.log.start import NewSession, first_entry
from rollbook.domain.refusal import Refusal
from rollbook.domain.spelling import fold
from rollbook.domain.value import replace
from rollbook.infrastructure.application.listings import Listing, find_listing
from rollbook.infrastructure.application.session import Session, stamp
from rollbook.infrastructure.logformat.chain import NO_LINK
from rollbook.infrastructure.storage import schema
from rollbook.infrastructure.storage.application import Streams
from rollbook.infrastructure.storage.location import database_at

CATALOGUE = "catalogue"
"""The lock under which sessions are named."""


class Book:
    def __init__(self, location: str) -> None:
        self.database = database_at(location)
        self.streams = Streams(self.database)
        self._seeds: dict[str, Seeds] = {}
        self._open: dict[str, Session] = {}

    def close(self) -> None:
        self.database.close()

    def listings(self) -> list[Listing]:
        if not self.database.is_book():
            return []
        columns = schema.sessions.c
        rows = self.database.read(select(*map(schema.as_declared, columns)).order_by(columns.position))
        self._seeds = {row.id: Seeds(row.table_seed, row.screen_seed) for row in rows}
        return [Listing(row.id, row.name, row.system, row.parent) for row in rows]

    def evening(self, listing: Listing) -> Session:
        if listing.id not in self._open:
            self._open[listing.id] = Session(self.streams, listing, self._seeds[listing.id])
        return self._open[listing.id]

    def start(self, opening: NewSession) -> Session:
        listings, parent = self.listings(), None
        if opening.after is not None:
            before = self.evening(find_listing(listings, opening.after))
            before.catch_up()
            if before.damage:
                raise Refusal(before.damage.text)
            parent = (before.listing.id, before.ledger)
        seeds = (
            Seeds(secrets.token_bytes(32), secrets.token_bytes(32))
            if opening.seed is None
            else seeds_from(opening.seed)
        )
        start = start_of(shipped_games(), opening, seeds, parent)
        session = secrets.token_hex(16)
        with self.database.transaction(CATALOGUE):
            taken = self.listings()
            name = free_name(opening.name or time.strftime("%Y-%m-%d"), taken)
            if opening.name and name != opening.name:
                raise Refusal(f"There is already a session called {opening.name}. Choose another name, or: use NAME")
            entry = first_entry(
                shipped_games()[start.system].rules,
                opening,
                replace(start, name=name),
                left_behind(parent[1]) if parent else (),
            )
            listing = Listing(session, name, start.system, parent[0] if parent else None)
            self.enter(listing, seeds)
            self.streams.append(session, 0, [stamp(entry, session, NO_LINK)[0]])
        return self.evening(listing)

    def enter(self, listing: Listing, seeds: Seeds) -> None:
        """Add a session to the catalogue."""
        row = {"id": listing.id, "name": listing.name, "system": listing.system, "parent": listing.parent}
        with self.database.transaction(CATALOGUE) as connection:
            connection.execute(schema.sessions.insert().values(**row, table_seed=seeds.table, screen_seed=seeds.screen))
        self._seeds[listing.id] = seeds


def free_name(name: str, taken: Sequence[Listing]) -> str:
    names = {fold(listing.name) for listing in taken}
    candidates = chain([name], (f"{name}-{number}" for number in count(2)))
    return next(each for each in candidates if fold(each) not in names)
