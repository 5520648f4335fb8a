"""Entries, rolls and changes as JSON."""

from typing import Any, cast

from rollbook.domain.chance.tally import Tally
from rollbook.domain.kernel.value import Value, json_data
from rollbook.domain.log.corrections.consequence import Consequence
from rollbook.domain.log.entry import Facts
from rollbook.domain.log.seats.joint import crossed_with
from rollbook.domain.views.changes import parts
from rollbook.infrastructure.application.results import (
    ChangeView,
    EntryView,
    Explanation,
    Recorded,
    ReplayVerdict,
    SheetChange,
)

Json = dict[str, Any]


def recorded_fields(recorded: Recorded) -> Json:
    view = recorded.entry
    fields = {
        "entry": recorded.number,
        "receipt": view.receipt,
        "session": recorded.session.name,
        "text": view.told.text,
    }
    fields |= _actor_fields(view) | _roll_fields(view)
    if recorded.each:
        fields["each"] = list(map(recorded_fields, recorded.each))
    if recorded.hash:
        fields["hash"] = recorded.hash
    if recorded.changes:
        fields["changes"] = list(map(change_fields, recorded.changes))
    if recorded.sheets is not None:
        fields["sheets"] = list(map(sheet_change_fields, recorded.sheets))
    if recorded.follows:
        fields["follows"] = list(recorded.follows)
    if evidence := recorded.evidence:
        replay = evidence.replay and verdict_fields(evidence.replay)
        fields["evidence"] = {"replay": replay, "explanation": explanation_fields(evidence.explanation)}
    return fields | {"events": _event_fields(view.told.entry.facts)}


def entry_fields(view: EntryView) -> Json:
    told, entry = view.told, view.told.entry
    return {
        "entry": entry.number,
        "kind": told.kind,
        "time": entry.at,
        "line": view.line,
        "text": told.text,
        "why": told.why or None,
        "in_force": told.in_force,
        "marks": list(told.marks),
        "receipt": view.receipt,
        **_actor_fields(view),
        **_roll_fields(view),
    }


def explanation_fields(explanation: Explanation) -> Json:
    sections = {section.code: list(section.lines) for section in explanation.sections}
    return entry_fields(explanation.entry) | {
        "explanation": sections,
        "events": _event_fields(explanation.entry.told.facts),
    }


def change_fields(view: ChangeView) -> Json:
    change = view.change
    fields = {"entry": change.entry, "was": _parts(change.was), "now": change.now and _parts(change.now)}
    return fields | {"reason": str(change.refusal)} if change.refusal else fields


def sheet_change_fields(change: SheetChange) -> Json:
    return {"who": change.who, "thing": change.thing, "was": change.was, "now": change.now}


def verdict_fields(verdict: ReplayVerdict) -> Json:
    return {
        "ok": verdict.first_bad is None,
        "from_seed": verdict.from_seed,
        "first_bad_entry": verdict.first_bad.entry if verdict.first_bad else None,
        "verdict": verdict.text,
    }


def _actor_fields(view: EntryView) -> Json:
    entry = view.told.entry
    fields: Json = {"actor": view.actor}
    if entry.said.call:
        fields["call"] = entry.said.call
    if entry.said.request and entry.said.request.bits:
        fields["crossed"] = list(crossed_with(entry))
    return fields


def _roll_fields(view: EntryView) -> Json:
    """A roll, and the damage that it marked."""
    marks = dict(view.damages)
    fields: Json = {"damage": next(iter(marks.values())), "damages": marks} if marks else {}
    if view.cards:
        fields["cards"] = list(view.cards)
    if view.order:
        fields["order"] = list(view.order)
    if view.roll is None:
        return fields
    result = view.roll.result
    sides = list(map(_side_fields, view.roll.rollers, result.tallies))
    fields |= sides[0] | {
        "roll": result.roll,
        "target": result.target,
        "outcome": result.outcome,
        "margin": result.margin,
        "critical": result.critical,
        "fumble": result.fumble,
        "ruling": view.roll.ruled_by,
        "against": sides[1] if result.against else None,
    }
    if len(sides) > 1:
        fields["sides"] = sides
    return fields | json_object(view.roll.details)


def _side_fields(name: str, tally: Tally) -> Json:
    terms = [{"kind": t.kind, "label": t.label, "value": t.value, "entry": t.entry or None} for t in tally.terms]
    return {"who": name, "source": tally.source, "faces": tally.rolled, "total": tally.total, "terms": terms}


def _parts(result: Consequence) -> Json:
    return {code: list(part) if isinstance(part, tuple) else part for code, part in parts(result)}


def _event_fields(facts: Facts) -> list[Json]:
    return [{"name": fact.topic, "data": json_object(fact)} for fact in facts]


def json_object(value: Value) -> Json:
    return cast(Json, json_data(value))
