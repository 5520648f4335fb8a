"""An audit as its readers get it."""

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.log.receipts import receipt_of
from rollbook.domain.views.entries import Teller
from rollbook.domain.views.roll_counts import RollCounts, count_rolls
from rollbook.domain.views.unopened import unopened
from rollbook.infrastructure.audit.branches import LeftBehind
from rollbook.infrastructure.audit.checks import Audit
from rollbook.infrastructure.audit.receipts import ReceiptGiven, receipt_given
from rollbook.infrastructure.audit.replay import Aspect, Finding, Status
from rollbook.infrastructure.audit.to_look_at import ToLookAt, to_look_at
from rollbook.infrastructure.audit.unchecked import foreseeable_rolls, unchecked_lines, unchecked_sheets
from rollbook.infrastructure.logformat.witness import Witness

ASPECTS: tuple[Aspect, ...] = ("chain", "receipts", "rules", "dice")


class Report(Value):
    ok: bool
    session: str | None
    entries: int
    receipt: str | None
    statuses: tuple[tuple[Aspect, Status], ...]
    first_bad_entry: int | None
    findings: tuple[Finding, ...]
    receipts_given: tuple[ReceiptGiven, ...]
    rolls: RollCounts
    to_look_at: ToLookAt
    sealed_entries: tuple[int, ...]
    unchecked_entries: tuple[int, ...]
    """The sealed entries, and those with a sealed part that bears on one."""
    unchecked_sheets: tuple[str, ...]
    unchecked: tuple[str, ...]
    foreseeable: tuple[int, ...]
    """The rolls whose faces the GM could have known beforehand."""
    witness: Witness | None
    left_behind: LeftBehind | None


def report(audit: Audit, left_behind: LeftBehind | None = None) -> Report:
    ledger, sound = audit.ledger, audit.sound_ledger()
    rolls = count_rolls(ledger) if ledger else count_rolls()
    sealed = unopened(ledger.entries if ledger else ())
    statuses = [(aspect, audit.status(aspect)) for aspect in ASPECTS]
    unchecked = list(unchecked_lines(audit, ledger, rolls, sealed)) if ledger else [tr("Nothing could be replayed.")]
    if audit.page:
        statuses.append(("page", audit.page.status))
        if audit.page.status == "unchecked":
            unchecked.insert(0, audit.page.text)
    return Report(
        ok=audit.ok,
        session=ledger.start.name if ledger else None,
        entries=len(audit.stored.entries),
        receipt=receipt_of(ledger.entries[-1]) if ledger and audit.ok else None,
        statuses=tuple(statuses),
        first_bad_entry=audit.first_bad_entry,
        findings=tuple(replace(each, problem=audit.describe(each)) for each in audit.findings),
        receipts_given=tuple(map(receipt_given, audit.receipts)),
        rolls=rolls,
        to_look_at=to_look_at(Teller(sound)) if sound else ToLookAt((), (), (), (), (), (), ()),
        sealed_entries=tuple(sorted(sealed.secrets + sealed.on_sheets)),
        unchecked_entries=tuple(sorted(sealed.secrets + sealed.bearing_on_them + sealed.on_sheets)),
        unchecked_sheets=tuple(unchecked_sheets(ledger, sealed)) if ledger else (),
        unchecked=tuple(unchecked),
        foreseeable=tuple(foreseeable_rolls(ledger)) if ledger else (),
        witness=audit.witness,
        left_behind=left_behind,
    )
