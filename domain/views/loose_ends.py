"""What a correction or the end of an evening leaves for the GM to settle."""

from collections.abc import Sequence

from rollbook.domain.kernel.messages import listed, tr, trn
from rollbook.domain.log.commands import Ruling
from rollbook.domain.log.corrections.rulings import all_disputes
from rollbook.domain.log.entry import Entry, Facts
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.versions import CONSEQUENCES_SINCE
from rollbook.domain.table.events import WentDown
from rollbook.domain.table.people import people_named
from rollbook.domain.table.results import OUTCOMES
from rollbook.domain.table.state import GM
from rollbook.domain.views.sentences import entries_text


def open_disputes(ledger: Ledger) -> list[int]:
    """The entries that are disputed, with no ruling yet."""
    return sorted({each.dispute.subject for each in all_disputes(ledger) if each.ruling is None})


def open_disputes_text(entries: Sequence[int]) -> str:
    return trn(
        "the dispute of entry {entries} is still open",
        "the disputes of entries {entries} are still open",
        len(entries),
        entries=listed(entries),
    )


def open_dispute_warnings(ledger: Ledger) -> list[str]:
    return [
        tr(
            "The dispute of entry {entry} is still open. A ruling can follow the end: ruling {entry} stands",
            entry=entry,
        )
        for entry in open_disputes(ledger)
    ]


def uncarried_ruling(ledger: Ledger, entry: Entry) -> list[str]:
    command = entry.said.command
    if not (isinstance(command, Ruling) and command.verdict in OUTCOMES):
        return []
    is_carried = ledger.start.rules_version >= CONSEQUENCES_SINCE and not ledger.table.ended
    if is_carried or ledger.entry(command.entry).said.command.verb not in ("act", "attack", "answer"):
        return []
    return [tr("After the end, or under older rules, a ruling changes the outcome alone. Mend the sheets by hand.")]


def acting_while_down(ledger: Ledger, entry: Entry) -> list[str]:
    """A correction may fell someone who went on to act. Whether they did is for the GM to say."""
    changed = [*(part.entry for part in entry.restated), *([entry.number] if entry.said.after else [])]
    fallen = {who for each in changed for who in _fallen(ledger.facts(each))}
    fallen -= {who for part in entry.restated for who in _fallen(ledger.entry(part.entry).own_facts)}
    later = ledger.plays(min(map(ledger.position, changed))) if fallen else ()
    numbers = [
        each.number
        for each in later
        if not ledger.is_voided(each.number)
        and (command := ledger.said(each.number).command).verb == "act"
        and (who := next(people_named(command), GM)) in fallen
        and ledger.table_for(each.number).character(who).down
    ]
    if not numbers:
        return []
    return [
        tr(
            "Whoever acts at {entries} is now down by then. If they did not act: undo {first}",
            entries=entries_text(numbers),
            first=numbers[0],
        )
    ]


def _fallen(facts: Facts) -> list[int]:
    return [fact.who for fact in facts if isinstance(fact, WentDown)]
