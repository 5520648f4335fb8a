"""Entries, rolls and changes as JSON."""

from typing import Any, cast

from rollbook.domain.kernel.value import Value, json_data
from rollbook.domain.log.corrections.consequence import Consequence
from rollbook.domain.log.corrections.rulings import on_whom
from rollbook.domain.log.entry import Facts
from rollbook.domain.log.seats.joint import crossed_with
from rollbook.domain.table.events import DamageMarked
from rollbook.domain.table.results import FurtherRoll, RollResolved
from rollbook.domain.views.changes import parts
from rollbook.domain.views.entries import EntryView
from rollbook.domain.views.grades import grade_of
from rollbook.domain.views.rolls import SideView
from rollbook.infrastructure.results import ChangeView, Explanation, Recorded, ReplayVerdict, SheetChange

Json = dict[str, Any]


def recorded_fields(recorded: Recorded) -> Json:
    view = recorded.entry
    fields = {
        "entry": recorded.number,
        "receipt": view.receipt,
        "session": recorded.session.name,
        "text": str(view.text),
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
    if evidence := recorded.evidence:
        replay = evidence.replay and verdict_fields(evidence.replay)
        fields["evidence"] = {"replay": replay, "explanation": explanation_fields(evidence.explanation)}
    return fields | {"events": _event_fields(view.logged.facts)}


def entry_fields(view: EntryView) -> Json:
    return {
        "entry": view.number,
        "kind": view.kind,
        "time": view.logged.at,
        "line": view.typed,
        "text": str(view.text),
        "why": view.why or None,
        "in_force": view.in_force,
        "marks": list(map(str, view.marks)),
        "receipt": view.receipt,
        **_actor_fields(view),
        **_roll_fields(view),
    }


def explanation_fields(explanation: Explanation) -> Json:
    sections = {section.code: list(map(str, section.lines)) for section in explanation.sections}
    return entry_fields(explanation.entry) | {
        "explanation": sections,
        "events": _event_fields(explanation.entry.facts),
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
    entry = view.logged
    fields: Json = {"actor": view.actor}
    if entry.said.call:
        fields["call"] = entry.said.call
    if entry.said.proposal:
        fields["proposal"] = entry.said.proposal
    if entry.said.repeat:
        fields["reroll_of"] = entry.said.repeat.entry
    if entry.said.request and entry.said.request.bits:
        fields["crossed"] = list(crossed_with(entry))
    return fields


def _roll_fields(view: EntryView) -> Json:
    """Its subject's roll as it now stands, and what else that did. An evening's opening only carries things over."""
    effects = view.subject_effects if view.number > 1 else ()
    marks: dict[str, int] = {}
    for fact in (each.fact for each in effects if isinstance(each.fact, DamageMarked)):
        marks[view.people[fact.who]] = marks.get(view.people[fact.who], 0) + fact.amount
    fields: Json = {"damage": next(iter(marks.values())), "damages": marks} if marks else {}
    for name, items in (listed for each in effects for listed in each.lists.items()):
        fields[name] = [*fields.get(name, ()), *items]
    if view.now is None:
        return fields
    result, sides = view.now.result, list(map(_side_fields, view.now.sides))
    fields |= sides[0] | {
        "roll": result.roll,
        "target": result.target,
        "outcome": result.outcome,
        "margin": result.margin,
        "critical": result.critical,
        "fumble": result.fumble,
        "ruling": view.ruled_by,
        "against": sides[1] if result.against else None,
        **({"grade": grade} if (grade := grade_of(result)) else {}),
    }
    further = [each.fact.result for each in effects if isinstance(each.fact, FurtherRoll) and not each.fact.spare]
    for kind in ("attack", "save"):
        rolls = [each for each in (result, *further) if isinstance(each, RollResolved) and each.kind == kind]
        if len(rolls) > (kind == "attack"):
            fields[f"{kind}s"] = {view.people[on_whom(each)]: each.outcome for each in rolls}
            if any(each.grade for each in rolls):
                fields.setdefault("grades", {}).update({view.people[on_whom(each)]: each.grade for each in rolls})
    if len(sides) > 1:
        fields["sides"] = sides
    return fields | json_object(view.now.details)


def _side_fields(side: SideView) -> Json:
    tally = side.tally
    terms = [{"kind": t.kind, "label": t.label, "value": t.value, "entry": t.entry or None} for t in tally.terms]
    return {"who": side.who, "source": tally.source, "faces": tally.rolled, "total": tally.stated, "terms": terms}


def _parts(result: Consequence) -> Json:
    return {code: list(part) if isinstance(part, tuple) else part for code, part in parts(result)}


def _event_fields(facts: Facts) -> list[Json]:
    return [{"name": fact.topic, "data": json_object(fact)} for fact in facts]


def json_object(value: Value) -> Json:
    return cast(Json, json_data(value))


def evening_of(view: EntryView) -> Json:
    return {"session": view.evening} if view.evening else {}
