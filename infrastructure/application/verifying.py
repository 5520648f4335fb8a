"""Auditing sessions, with the receipts given and the evenings that came before."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from rollbook.domain.messages import short, tr
from rollbook.domain.refusal import Refusal
from rollbook.infrastructure.application.access import Access, Export
from rollbook.infrastructure.application.page_audit import check_page, is_page
from rollbook.infrastructure.application.results import Audited
from rollbook.infrastructure.application.sessions import Sessions, collector_paused
from rollbook.infrastructure.audit.checks import Ending, audit
from rollbook.infrastructure.audit.report import report
from rollbook.infrastructure.files.reading import path_of, read_text
from rollbook.infrastructure.logformat.listings import Listing
from rollbook.infrastructure.logformat.receipts import Receipt, read_receipt, receipts_in


def verify(
    sessions: Sessions, accesses: Sequence[Access], receipts: Sequence[Receipt], *, as_campaign: bool
) -> Audited:
    with collector_paused():
        stored = [sessions.stored(access) for access in accesses]
        parents = endings_before(sessions, [access.listing for access in accesses], accesses[0].export)
        audits = audit(sessions.codec, stored, receipts, parents)
        if (export := accesses[0].export) and is_page(export):
            audits[-1] = audits[-1].with_page(check_page(sessions, export, audits))
        reports = tuple(map(report, audits))
    return Audited(reports, as_campaign or len(reports) > 1)


def endings_before(sessions: Sessions, listings: Sequence[Listing], export: Export | None) -> dict[str, Ending]:
    """The sessions that these follow, where they are at hand and not among these."""
    wanted = {listing.parent for listing in listings} - {listing.id for listing in listings} - {None}
    found: dict[str, Ending] = {}
    for listing in sessions.listings(export) if wanted else ():
        if listing.id in wanted:
            # A damaged parent is reported by its own audit. Here it is simply not at hand.
            with suppress(Refusal), sessions.reading(Access(listing, export)) as parent:
                found |= {} if parent.damage else {listing.id: Ending.of(parent.ledger)}
    return found


def gather_receipts(given: Iterable[str]) -> list[Receipt]:
    """Each is a receipt, or a file of pasted chat."""
    return [receipt for text in given for receipt in _receipts(text)]


def _receipts(text: str) -> list[Receipt]:
    if receipt := read_receipt(text):
        return [receipt]
    is_file = False
    with suppress(OSError, ValueError):
        is_file = path_of(text).is_file()
    if picked := receipts_in(read_text(text) if is_file else text):
        return picked
    if is_file:
        problem = tr("{file} holds no receipt.", file=short(text))
    elif text:
        problem = tr("{text} is neither a receipt nor a file.", text=short(text))
    else:
        problem = tr("That is neither a receipt nor a file.")
    raise Refusal(" ".join([problem, tr("A receipt looks like 42-GEJ5-0MMQ-GCHR-RQME.")]))
