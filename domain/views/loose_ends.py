"""What a correction or the end of an evening leaves for the GM to settle."""

from collections.abc import Iterator, Sequence
from itertools import islice

from rollbook.domain.kernel.messages import listed, tr, trn
from rollbook.domain.log.commands import Ruling
from rollbook.domain.log.corrections.rulings import all_disputes, current_result, has_lapsed
from rollbook.domain.log.entry import Entry, Facts
from rollbook.domain.log.events import EntryVoided
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.table.events import DamageMarked, SceneOpened
from rollbook.domain.table.results import OUTCOMES, last_result

FURTHEST_DAMAGE = 20
"""How many lines of play after a roll its damage is looked for."""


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


def stranded_damage(ledger: Ledger, entry: Entry) -> list[str]:
    """Damage typed as its own entry stays when the roll before it is overturned, since nothing ties the two."""
    found: dict[int, str] = {}
    for roll, was in _earlier_outcomes(ledger, entry):
        now = None if ledger.is_voided(roll) else current_result(ledger, roll)
        if now and (was is None or now.result.outcome in (was, None)):
            continue
        for number in _damage_after(ledger, roll, was):
            found[number] = tr(
                "The damage at entry {damage} followed entry {roll}, and still counts. "
                "If it came of that roll: undo {damage}",
                damage=number,
                roll=roll,
            )
    return list(found.values())


def _earlier_outcomes(ledger: Ledger, entry: Entry) -> Iterator[tuple[int, str | None]]:
    """Each roll that an entry may have overturned, with how it stood before."""
    if isinstance(entry.said.command, Ruling):
        yield entry.subject, _outcome_before(ledger, entry)
    for part in entry.restated:
        if entry.number in ledger.changed_by(part.entry) and (was := last_result(_facts_before(ledger, part.entry))):
            yield was.roll, was.outcome
    for fact in entry.facts:
        if isinstance(fact, EntryVoided):
            undone = ledger.entry(fact.entry)
            if isinstance(undone.said.command, Ruling):
                yield undone.subject, _verdict(undone)
            elif was := last_result(ledger.facts(fact.entry)):
                yield was.roll, was.outcome


def _verdict(entry: Entry) -> str | None:
    command = entry.said.command
    return command.verdict if isinstance(command, Ruling) and command.verdict in OUTCOMES else None


def _outcome_before(ledger: Ledger, ruling: Entry) -> str | None:
    for number in reversed([ruling.subject, *ledger.about(ruling.subject)]):
        if number < ruling.number and not ledger.is_voided(number):
            entry, result = ledger.entry(number), last_result(ledger.facts(number))
            if result:
                return result.outcome
            if _verdict(entry) and not has_lapsed(ledger, entry):
                return _verdict(entry)
    return None


def _facts_before(ledger: Ledger, number: int) -> Facts:
    """An entry's facts before the latest correction that changed them."""
    if earlier := ledger.changed_by(number)[:-1]:
        return next(part.facts for part in ledger.entry(earlier[-1]).restated if part.entry == number)
    return ledger.entry(number).facts


def _damage_after(ledger: Ledger, roll: int, was: str | None) -> Iterator[int]:
    """Up to the next scene or judged roll. A failure hurts only whoever rolled it."""
    if not ledger.is_play(roll):
        return
    own = last_result(ledger.facts(roll))
    for later in islice(ledger.plays(ledger.position(roll) + 1), FURTHEST_DAMAGE):
        if ledger.is_voided(later.number):
            continue
        facts = ledger.facts(later.number)
        result = last_result(facts)
        hurt = {fact.who for fact in facts if isinstance(fact, DamageMarked)}
        is_next_roll = result and result.roll != roll and (result.outcome or (was is None and not hurt))
        if is_next_roll or any(isinstance(fact, SceneOpened) for fact in facts):
            return
        if hurt and (was != "failure" or (own and own.side.who in hurt)):
            yield later.number
