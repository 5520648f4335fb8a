"""Rolls, changes and events as the fields of a JSON reply."""

import msgspec

from rollbook.domain.chance.tally import Tally
from rollbook.domain.log.entry import Facts
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.rejudge import ChangedResult
from rollbook.domain.log.rulings import CurrentResult, current_result
from rollbook.domain.table.events import DamageMarked
from rollbook.domain.table.results import Names
from rollbook.domain.value import Json


def _side_fields(tally: Tally, names: Names) -> Json:
    terms = [{"kind": t.kind, "label": t.label, "value": t.value, "entry": t.entry or None} for t in tally.terms]
    return {
        "who": names[tally.who],
        "source": tally.source,
        "faces": tally.rolled,
        "total": tally.total,
        "terms": terms,
    }


def roll_fields(now: CurrentResult | None, facts: Facts, names: Names) -> Json:
    """The JSON fields of a roll and of the damage that it marked."""
    marks = {names[fact.who]: fact.amount for fact in facts if isinstance(fact, DamageMarked)}
    fields: Json = {"damage": next(iter(marks.values())), "damages": marks} if marks else {}
    if now is None:
        return fields
    result = now.result
    fields |= _side_fields(result.side, names)
    fields |= {
        "roll": result.roll,
        "target": result.target,
        "outcome": result.outcome,
        "margin": result.margin,
        "critical": result.critical,
        "fumble": result.fumble,
        "ruling": now.ruled_by,
        "against": _side_fields(result.against, names) if result.against else None,
    }
    if len(result.tallies) > 1:
        fields["sides"] = [_side_fields(tally, names) for tally in result.tallies]
    return fields | result.details(names)


def entry_fields(ledger: Ledger, number: int, names: Names) -> Json:
    """An entry's roll as it now stands, whether the entry is that roll or is about it."""
    slot = ledger.slot_of.get(ledger.entry(number).subject)
    return roll_fields(current_result(ledger, number), slot.facts if slot and number > 1 else (), names)


def change_fields(change: ChangedResult) -> Json:
    reason = {"reason": str(change.refusal)} if change.refusal else {}
    return {"entry": change.entry, "was": change.was, "now": change.now, **reason}


def event_fields(facts: Facts) -> list[Json]:
    return [{"name": fact.topic, "data": msgspec.json.decode(msgspec.json.encode(fact))} for fact in facts]
