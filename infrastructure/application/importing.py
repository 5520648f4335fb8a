"""Bringing a GM's export into a book: all of it, or nothing."""

from itertools import islice

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.log.ledger import Ledger
from rollbook.infrastructure.application.access import Access, Export
from rollbook.infrastructure.application.sessions import Sessions
from rollbook.infrastructure.application.verifying import endings_before
from rollbook.infrastructure.audit.checks import Audit, audit
from rollbook.infrastructure.files.key_notes import forget_receipts
from rollbook.infrastructure.logformat.listings import listing_of
from rollbook.infrastructure.logformat.stored import StoredSession
from rollbook.infrastructure.progress import tracked
from rollbook.infrastructure.results import Imported, ImportedSession
from rollbook.infrastructure.storage.rows import row_count

_BATCH = 500


def import_export(sessions: Sessions, export: Export) -> Imported:
    parents = endings_before(sessions, export.listings, None)
    audits = audit(sessions.codec, list(export.stored.values()), parents=parents)
    sound = [(each.stored, _checked(each).table.ended) for each in audits]
    del audits  # Their ledgers are large, and no longer needed.
    with sessions.book.cataloguing(*export.stored):
        imported = tuple(_store(sessions, stored, ended) for stored, ended in sound)
    for each in imported:
        if each.added:
            forget_receipts(each.listing.id)
    warnings = tuple(
        tr(
            "{session} is still open. Stop playing it where it came from, or the two copies will diverge.",
            session=each.listing.name,
        )
        for each in imported
        if each.added and not each.ended
    )
    return Imported(imported, warnings=warnings)


def _checked(result: Audit) -> Ledger:
    if not result.ok or result.ledger is None:
        first = min(result.findings, key=lambda finding: finding.entry or 0)
        sentences = [tr("That export fails its audit at {problem}.", problem=result.describe(first))]
        if first.entry and first.entry > 1:
            sentences.append(tr("It is good up to entry {entry}.", entry=first.entry - 1))
        raise Refusal(" ".join([*sentences, tr("Nothing was imported.")]))
    if not (result.stored.seeds.table and result.stored.seeds.secret):
        raise Refusal(tr("That is a players' export, with no seeds or secrets. Import one made with: export --gm"))
    return result.ledger


def _store(sessions: Sessions, theirs: StoredSession, ended: bool) -> ImportedSession:
    book = sessions.book
    listing = next((listing for listing in book.listings() if listing.id == theirs.session), None)
    version = have = 0
    if listing is None:
        listing = listing_of(sessions.codec, theirs)
        listing = replace(listing, name=book.free_name(listing.name))
        book.enter(listing, theirs.seeds)
    else:
        ours = sessions.stored(Access(listing))
        _check_same_so_far(listing.name, ours, theirs)
        version, have = sum(map(row_count, ours.entries)), len(ours.entries)
    fresh = iter(tracked(islice(theirs.entries, have, None), tr("storing")))
    while batch := list(islice(fresh, _BATCH)):
        version = sessions.append_stored(theirs.session, version, batch)
    return ImportedSession(listing, max(0, len(theirs.entries) - have), max(have, len(theirs.entries)), ended)


def _check_same_so_far(name: str, ours: StoredSession, theirs: StoredSession) -> None:
    if ours.fault:
        raise Refusal(
            tr("{session} in this book: {damage} Import into a new book instead.", session=name, damage=ours.fault.text)
        )
    for here, there in zip(ours.entries, theirs.entries, strict=False):
        if here != there:
            raise Refusal(
                tr(
                    "That export and {session} in this book diverge at entry {entry}. "
                    "Nothing was imported; import it into another book with --db.",
                    session=name,
                    entry=there.number,
                )
            )
