"""How a roll stands, once the later chips, Jokers, disputes and rulings on it are counted."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import cast

from rollbook.domain.kernel.value import Value
from rollbook.domain.log.commands import Dispute, Ruling
from rollbook.domain.log.entry import Entry, Facts
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.table.results import FurtherRoll, Outcome, Resolved, RollResolved, last_result
from rollbook.domain.table.state import Ruled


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
    result, stands_since = last_result(ledger.facts(roll)), 0
    if result is None:
        return None
    for later in sorted(filter(ledger.is_play, ledger.plays_on(roll)), key=ledger.position):
        played = last_result(ledger.facts(later))
        if played and played.roll == roll and not ledger.is_voided(later):
            result, stands_since = played, ledger.position(later)
    ruling = _first_in_force(ledger, reversed(ledger.overrulings_of(roll)))
    # A chip or Joker played after a ruling has the last word.
    if ruling and ledger.position(ruling.number) > stands_since and not has_lapsed(ledger, ruling):
        match ruling.said.command:
            case Ruling(verdict="success" | "partial" | "failure" as outcome, grade=grade):
                return CurrentResult(result.as_ruled(Ruled(outcome, grade)), ruling.number)
    return CurrentResult(result)


def closing_ruling(ledger: Ledger, dispute: Entry) -> Entry | None:
    """The first ruling in force after a dispute."""
    rulings = ledger.rulings_on(dispute.subject)
    return _first_in_force(ledger, (rulings[at] for at in range(bisect_right(rulings, dispute.number), len(rulings))))


def _first_in_force(ledger: Ledger, numbers: Iterable[int]) -> Entry | None:
    return next((ledger.entry(number) for number in numbers if not ledger.is_voided(number)), None)


def disputes_of(ledger: Ledger, number: int, latest: int | None = None) -> list[DisputeOnRecord]:
    """Each dispute of an entry, or only the `latest` few, with the ruling in force that closed it."""
    later = map(ledger.entry, reversed(ledger.about(number)))
    disputes = islice((each for each in later if isinstance(each.said.command, Dispute)), latest)
    return [DisputeOnRecord(each, closing_ruling(ledger, each)) for each in disputes][::-1]


def has_open_dispute(ledger: Ledger, number: int) -> bool:
    return any(each.ruling is None for each in disputes_of(ledger, number, 1))


def all_disputes(ledger: Ledger) -> list[DisputeOnRecord]:
    found = [disputed for number in ledger.subjects for disputed in disputes_of(ledger, number)]
    return sorted(found, key=lambda disputed: disputed.dispute.number)


def judged_rolls(facts: Facts) -> list[tuple[int | None, Resolved]]:
    """Those of an entry's rolls that have an outcome, each with its place. Its own result has None."""
    rolls: list[tuple[int | None, Resolved]] = [(None, own)] if (own := last_result(facts)) else []
    rolls += [(fact.place, fact.result) for fact in facts if isinstance(fact, FurtherRoll) and not fact.spare]
    return [each for each in rolls if each[1].outcome]


def on_whom(result: Resolved) -> int:
    """An attack's target, or else the roller."""
    is_attack = isinstance(result, RollResolved) and result.kind == "attack"
    return (is_attack and cast(RollResolved, result).target_of) or result.side.who


def grades_for(ledger: Ledger, roll: Resolved | None) -> Mapping[str, Outcome]:
    """Those that a roll could be given, best first."""
    return ledger.game.rules.grades.get(roll.check, {}) if isinstance(roll, RollResolved) and roll.grade else {}
