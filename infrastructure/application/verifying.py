"""Gathering what an audit needs: receipts, and the evenings that came before."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from rollbook.domain.log.ledger import Ledger
from rollbook.domain.messages import short
from rollbook.domain.refusal import Refusal
from rollbook.infrastructure.application.listings import listing_of
from rollbook.infrastructure.application.shelves import Shelf
from rollbook.infrastructure.files.reading import path_of, read_text
from rollbook.infrastructure.logformat.receipts import Receipt, read_receipt, receipts_in
from rollbook.infrastructure.logformat.sessions import StoredSession


def gather_receipts(given: Iterable[str]) -> list[Receipt]:
    """Each is a receipt, or a file of pasted chat."""
    found = []
    for text in given:
        if receipt := read_receipt(text):
            found.append(receipt)
            continue
        is_file = False
        with suppress(OSError, ValueError):
            is_file = path_of(text).is_file()
        picked = receipts_in(read_text(text) if is_file else text)
        if not picked:
            problem = "holds no receipt" if is_file else "is neither a receipt nor a file"
            raise Refusal(f"{short(text) or 'That'} {problem}. A receipt looks like 42-GEJ5-0MMQ-GCHR-RQME.")
        found += picked
    return found


def parents_on(shelf: Shelf, copies: Sequence[StoredSession]) -> dict[str, Ledger]:
    """The sessions that these follow, where the shelf has them and they are not among these."""
    wanted = {listing_of(copy).parent for copy in copies} - {copy.session for copy in copies} - {None}
    found: dict[str, Ledger] = {}
    for listing in shelf.listings() if wanted else ():
        if listing.id in wanted:
            # A damaged parent is reported by its own audit. Here it is simply not at hand.
            with suppress(Refusal):
                parent = shelf.evening(listing)
                parent.catch_up()
                found |= {listing.id: parent.ledger} if parent.ledger and not parent.damage else {}
    return found
