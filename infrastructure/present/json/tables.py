"""The table, its history, its luck and its odds as JSON."""

from collections.abc import Sequence

from rollbook.domain.kernel.value import Value
from rollbook.domain.odds.chances import Odds, OnTarget
from rollbook.domain.views.luck import LuckReport, Run
from rollbook.infrastructure.present.json.entries import Json, evening_of, json_object
from rollbook.infrastructure.results import HistoryStep, State


def state_fields(state: State) -> Json:
    table = state.table
    return {
        "session": state.session,
        "entry": table.last,
        "receipt": table.receipt,
        "system": table.system,
        "lang": table.language,
        "ended": table.ended,
        "scene": table.scene or None,
        "rules": dict(table.rules),
        **_merged(table.sheet.fields),
        "calls": [
            {"entry": call.entry, "by": call.name, "line": call.line, "text": str(call.roll), "why": call.why or None}
            for call in table.calls
        ],
        "proposals": [
            {"entry": each.entry, "by": each.name, "line": each.line, "why": each.why or None}
            for each in table.proposals
        ],
        "seats": list(table.seats.values()),
        "characters": {
            each.name: {"npc": each.npc, "removed": each.removed, "damage": each.damage}
            | _merged(each.fields)
            | {"stats": dict(each.stats)}
            for each in table.characters
        },
    }


def _merged(groups: Sequence[Value]) -> Json:
    return {name: value for fields in groups for name, value in json_object(fields).items()}


def step_fields(step: HistoryStep) -> Json:
    told, shift = step.entry, step.shift
    changed = {"entry": told.number, "thing": shift.thing, "before": shift.before, "after": shift.after}
    if shift.questioned:
        changed |= {"right": shift.questioned.right, "asked": shift.questioned.asked}
    return changed | evening_of(told) | {"in_force": told.in_force, "text": str(told.text)}


def luck_fields(luck: LuckReport) -> Json:
    return {
        "groups": [_run_fields(run, len(luck.runs)) for run in luck.runs],
        "luck": [
            {"who": each.who, "count": each.count, "percentile": each.percentile, "reading": each.reading}
            for each in luck.standings
        ],
        **({"grades": {who: dict(counts) for who, counts in luck.grades.items()}} if luck.grades else {}),
    }


def _run_fields(run: Run, groups: int) -> Json:
    spread = [{"face": bar.label, "seen": bar.seen, "expected": round(bar.expected, 3)} for bar in run.bars]
    head = {"who": run.who, "die": run.die, "source": run.source, "count": run.count}
    means = {"mean": round(run.mean, 6), "expected_mean": round(run.expected_mean, 6)}
    return head | means | {"p_value": run.p_value, "verdict": run.verdict(groups), "spread": spread}


def odds_fields(odds: Odds) -> Json:
    return {
        "success": None if odds.success is None else str(odds.success),
        **({} if odds.partial is None else {"partial": str(odds.partial)}),
        **({"results": {result: str(share) for result, share in odds.results.items()}} if odds.results else {}),
        **({"grades": {name: str(share) for name, share in odds.grades.items()}} if odds.grades else {}),
        **({"flags": {name: str(share) for name, share in odds.flags.items()}} if odds.flags else {}),
        "critical": str(odds.critical),
        "fumble": str(odds.fumble),
        "totals": {str(total): share for total, share in sorted(odds.totals.items())},
        **({"targets": {each.name: _on_target(each) for each in odds.targets}} if odds.targets else {}),
        **{other.code: odds_fields(other.odds) for other in odds.others},
    }


def _on_target(each: OnTarget) -> Json:
    return {"success": None if each.success is None else str(each.success), "damage": each.damage, "down": each.down}
