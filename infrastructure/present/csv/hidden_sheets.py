"""Whether an export tells what a hidden sheet holds."""

from rollbook.domain.log.entry import Entry
from rollbook.infrastructure.logformat.session import Session


def tells_hidden_sheet(evening: Session, entry: Entry) -> bool:
    return evening.seeds.table is not None and bool(evening.ledger.sheets.sheets_under(entry.subject))
