"""Rolls, changes and events as the fields of a JSON reply."""

from typing import Any

import msgspec

from rollbook.domain.chance.tally import Tally
from rollbook.domain.games.protocol import AnyGame
from rollbook.domain.log.consequence import Consequence
from rollbook.domain.log.entry import Facts
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.rejudge import ChangedResult
from rollbook.domain.log.rulings import CurrentResult, current_result
from rollbook.domain.odds.chances import Odds
from rollbook.domain.table.events import DamageMarked
from rollbook.domain.table.results import Names
from rollbook.domain.table.state import THE_GM, AnyTable
from rollbook.domain.value import json_data
from rollbook.domain.views.changes import parts
from rollbook.domain.views.odds import fraction_text
from rollbook.domain.views.sheets import CharacterState, character_state

Json = dict[str, Any]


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
    return fields | json_data(result.details(names))


def entry_fields(ledger: Ledger, number: int, names: Names) -> Json:
    """An entry's roll as it now stands, whether the entry is that roll or is about it."""
    subject = ledger.entry(number).subject
    return roll_fields(
        current_result(ledger, number), ledger.facts(subject) if ledger.is_play(subject) and number > 1 else (), names
    )


def change_fields(change: ChangedResult) -> Json:
    reason = {"reason": str(change.refusal)} if change.refusal else {}
    return {"entry": change.entry, "was": _parts(change.was), "now": change.now and _parts(change.now), **reason}


def event_fields(facts: Facts) -> list[Json]:
    return [{"name": fact.topic, "data": msgspec.json.decode(msgspec.json.encode(fact))} for fact in facts]


def _parts(result: Consequence) -> Json:
    return {code: list(part) if isinstance(part, tuple) else part for code, part in parts(result)}


def odds_fields(found: Odds) -> Json:
    return {
        "success": None if found.success is None else fraction_text(found.success),
        "critical": fraction_text(found.critical),
        "fumble": fraction_text(found.fumble),
        "totals": {str(total): share for total, share in sorted(found.totals.items())},
        **{other.code: odds_fields(other.odds) for other in found.others},
    }


def _character_fields(state: CharacterState) -> Json:
    head = {"npc": state.npc, "removed": state.removed, "damage": state.damage}
    return head | json_data(state.own) | {"stats": dict(state.stats)}


def table_fields(game: AnyGame, table: AnyTable, only: int | None = None) -> Json:
    cast = [character_state(game, table, each) for each in table.cast.values() if only in (None, each.id)]
    return {
        "system": game.name,
        "ended": table.ended,
        "scene": table.scene or None,
        "rules": dict(table.rules),
        **json_data(game.wording.view(table, THE_GM).fields),
        "characters": {state.name: _character_fields(state) for state in cast},
    }
