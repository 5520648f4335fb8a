"""How a roll stands, once the later chips, Jokers, disputes and rulings on it are counted."""

from rollbook.domain.log.commands import Dispute, Ruling, Verdict
from rollbook.domain.log.entry import Entry
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.table.results import Resolved, last_result
from rollbook.domain.value import Value, replace


class CurrentResult(Value):
    result: Resolved
    ruled_by: int | None = None
    """The ruling that gave it its outcome."""


class DisputeOnRecord(Value):
    dispute: Entry
    ruling: Entry | None


def roll_behind(ledger: Ledger, number: int) -> int:
    """The entry that this one is really about: a chip's check, say, or the line that an amendment restates."""
    subject = ledger.entry(number).subject
    result = last_result(ledger.facts(subject))
    return result.roll if result else subject


def has_lapsed(ledger: Ledger, ruling: Entry) -> bool:
    """A ruling was on the roll as it then stood, so a later amendment ends it."""
    return any(amendment.number > ruling.number for amendment in ledger.amendments(ruling.subject))


def current_result(ledger: Ledger, number: int) -> CurrentResult | None:
    roll = roll_behind(ledger, number)
    result = last_result(ledger.facts(roll))
    if result is None:
        return None
    ruling: tuple[int, Verdict] | None = None
    for later in sorted(filter(ledger.is_play, ledger.about(roll)), key=ledger.position):
        command, played = ledger.entry(later).said.command, last_result(ledger.facts(later))
        if ledger.is_voided(later):
            continue
        if played and played.roll == roll:
            result = played
            if ruling and ruling[0] < later:
                ruling = None  # A chip or Joker recorded after a ruling has the last word.
        elif isinstance(command, Ruling) and not has_lapsed(ledger, ledger.entry(later)):
            ruling = (later, command.verdict) if command.verdict in ("success", "failure") else ruling
    return CurrentResult(replace(result, outcome=ruling[1]), ruling[0]) if ruling else CurrentResult(result)


def disputes_of(ledger: Ledger, number: int) -> list[DisputeOnRecord]:
    """Each dispute of an entry, with the ruling in force that closed it."""
    later = [ledger.entry(each) for each in ledger.about(number) if not ledger.is_voided(each)]
    rulings = [entry for entry in later if isinstance(entry.said.command, Ruling)]
    return [
        DisputeOnRecord(entry, next((ruling for ruling in rulings if ruling.number > entry.number), None))
        for entry in later
        if isinstance(entry.said.command, Dispute)
    ]


def all_disputes(ledger: Ledger) -> list[DisputeOnRecord]:
    found = [disputed for number in ledger.subjects for disputed in disputes_of(ledger, number)]
    return sorted(found, key=lambda disputed: disputed.dispute.number)
