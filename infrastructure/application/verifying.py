"""Auditing sessions, with the receipts given and the evenings that came before."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.infrastructure.application.access import Access, Export
from rollbook.infrastructure.application.page_audit import check_page, is_page
from rollbook.infrastructure.application.sessions import Sessions, collector_paused
from rollbook.infrastructure.audit.branches import Begun, LeftBehind, left_behind
from rollbook.infrastructure.audit.checks import Audit, Ending, audit
from rollbook.infrastructure.audit.report import report
from rollbook.infrastructure.audit.verdicts import Evening, Judged, judge
from rollbook.infrastructure.files.reading import path_of, read_text
from rollbook.infrastructure.logformat.chat import read_receipt, receipts_in
from rollbook.infrastructure.logformat.codec import Codec
from rollbook.infrastructure.logformat.listings import Listing, start_of
from rollbook.infrastructure.logformat.receipts import Receipt
from rollbook.infrastructure.logformat.stored import StoredSession
from rollbook.infrastructure.logformat.witness import Witness, together
from rollbook.infrastructure.results import Audited


def verify(
    sessions: Sessions,
    accesses: Sequence[Access],
    receipts: Iterable[str] = (),
    *,
    as_campaign: bool = False,
    record_alone: bool = False,
) -> Audited:
    """Each of `receipts` is one, or a file of pasted chat. With `record_alone`, what a page shows is left out."""
    kept = [receipt for text in receipts for receipt in _receipts(text)]
    with collector_paused():
        stored = [sessions.stored(access) for access in accesses]
        parents = endings_before(sessions, [access.listing for access in accesses], accesses[0].export)
        witness = _witness(accesses)
        given = [*kept, *map(_witnessed, witness.receipts if witness else ())]
        judged = judge(given, [_evening(sessions.codec, each) for each in stored])
        audits = audit(sessions.codec, stored, _placed_elsewhere(sessions, accesses, judged), parents)
        audits[-1] = replace(audits[-1], witness=witness)
        if (export := accesses[0].export) and is_page(export):
            page = check_page(sessions, export, audits, record_alone=record_alone)
            audits[-1] = audits[-1].with_page(page)
        left = _left_behind(sessions, accesses, audits)
        reports = tuple(report(each, left.get(each.stored.session)) for each in audits)
    return Audited(reports, as_campaign or len(reports) > 1)


def _left_behind(sessions: Sessions, accesses: Sequence[Access], audits: Sequence[Audit]) -> dict[str, LeftBehind]:
    if len(audits) == 1:
        return {}
    ledgers = {each.stored.session: each.ledger for each in audits}
    listings = sessions.listings(accesses[0].export)
    return left_behind([Begun(each.id, each.name, ledger) for each in listings if (ledger := ledgers.get(each.id))])


def _evening(codec: Codec, stored: StoredSession) -> Evening:
    start = start_of(codec, stored)
    return Evening(start.name, stored, start.parent) if start else Evening(stored.session, stored)


def _witness(accesses: Sequence[Access]) -> Witness | None:
    """A phone speaks of its whole file, so it is heard only when all of that is audited."""
    export = accesses[0].export
    if export is None or len(accesses) < len(export.listings):
        return None
    witnesses = [each for stored in export.stored.values() for each in stored.witnesses]
    return together(witnesses) if witnesses else None


def _witnessed(text: str) -> Receipt:
    """What is no receipt at all fails as a mangled one."""
    return read_receipt(text) or Receipt(ascii(short(text)), 0, "")


def _placed_elsewhere(sessions: Sessions, accesses: Sequence[Access], judged: Sequence[Judged]) -> list[Judged]:
    """Receipts that fit none of these evenings are looked for in the rest of the book, or of the file."""
    placed, audited = list(judged), {access.listing.id for access in accesses}
    lost = {at: each.receipt for at, each in enumerate(judged) if each.evening is None and each.verdict != "slip"}
    for listing in sessions.listings(accesses[0].export) if lost else ():
        if not lost or listing.id in audited:
            continue
        numbers = [receipt.entry or 0 for receipt in lost.values()]
        with suppress(Refusal):
            stored = sessions.stored(replace(accesses[0], listing=listing), max(numbers) if all(numbers) else None)
            evening = Evening(listing.name, stored)
            for at, receipt in list(lost.items()):
                if entry := evening.matching(receipt):
                    placed[at] = Judged(lost.pop(at), "other_evening", evening, entry)
    return placed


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


def _receipts(text: str) -> list[Receipt]:
    is_file = False
    with suppress(OSError, ValueError):
        is_file = read_receipt(text) is None and path_of(text).is_file()
    if picked := receipts_in(read_text(text) if is_file else text):
        return picked
    if is_file:
        problem = tr("{file} holds no receipt.", file=short(text))
    elif text:
        problem = tr("{text} is neither a receipt nor a file.", text=short(text))
    else:
        problem = tr("That is neither a receipt nor a file.")
    raise Refusal(" ".join([problem, tr("A receipt looks like 42-GEJ5-0MMQ-GCHR-RQME.")]))
