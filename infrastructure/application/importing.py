"""Bringing a GM's export into a book: all of it, or nothing."""

from collections.abc import Sequence
from itertools import islice

from rollbook.domain.log.ledger import Ledger
from rollbook.domain.refusal import Refusal
from rollbook.domain.value import Value, replace
from rollbook.infrastructure.application.book import CATALOGUE, Book, free_name
from rollbook.infrastructure.application.listings import Listing, listing_of
from rollbook.infrastructure.application.verifying import parents_on
from rollbook.infrastructure.audit.checks import Audit, audit
from rollbook.infrastructure.logformat.sessions import StoredSession
from rollbook.infrastructure.progress import tracked
from rollbook.infrastructure.storage.rows import rows_of

_BATCH = 500


class Imported(Value):
    listing: Listing
    added: int
    entries: int
    ended: bool


def import_copies(book: Book, copies: Sequence[StoredSession]) -> list[Imported]:
    sound = [(each.copy, _checked(each).table.ended) for each in audit(copies, parents=parents_on(book, copies))]
    with book.database.transaction(CATALOGUE, *(copy.session for copy in copies)):
        return [_store(book, copy, is_over) for copy, is_over in sound]


def _checked(result: Audit) -> Ledger:
    if not result.ok or result.ledger is None:
        first = min(result.findings, key=lambda finding: finding.entry or 0)
        good = f"It is good up to entry {first.entry - 1}. " if first.entry and first.entry > 1 else ""
        raise Refusal(f"That export fails its audit at {result.describe(first)}. {good}Nothing was imported.")
    if not (result.copy.seeds.table and result.copy.seeds.screen):
        raise Refusal("That is a players' export, with no seeds or secrets. Import one made with: export --gm")
    return result.ledger


def _store(book: Book, copy: StoredSession, ended: bool) -> Imported:
    listings = book.listings()
    listing = next((listing for listing in listings if listing.id == copy.session), None)
    version = have = 0
    if listing is None:
        listing = listing_of(copy)
        listing = replace(listing, name=free_name(listing.name, listings))
        book.enter(listing, copy.seeds)
    else:
        here = book.evening(listing).copy()
        if here.fault:
            raise Refusal(f"{listing.name} in this book: {here.fault.text} Import into a new book instead.")
        for ours, theirs in zip(here.entries, copy.entries, strict=False):
            if ours != theirs:
                raise Refusal(
                    f"That export and {listing.name} in this book diverge at entry {theirs.number}. "
                    "Nothing was imported; import it into another book with --db."
                )
        version, have = sum(len(rows_of(record)) for record in here.entries), len(here.entries)
    fresh = iter(tracked(islice(copy.entries, have, None), "storing"))
    while batch := list(islice(fresh, _BATCH)):
        version = book.streams.append(copy.session, version, batch)
    return Imported(listing, max(0, len(copy.entries) - have), max(have, len(copy.entries)), ended)
