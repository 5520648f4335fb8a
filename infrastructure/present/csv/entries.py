"""A CSV file with a row for each side of a roll, each thing that an entry did, and each set of questions."""

from collections.abc import Iterator, Sequence

from rollbook.domain.kernel.event import Personal
from rollbook.domain.kernel.messages import tr
from rollbook.domain.protocol.quiz import QuestionsAsked
from rollbook.domain.protocol.wording import Cells
from rollbook.domain.table.events import AmountDealt, DamageHealed, DamageMarked
from rollbook.domain.table.results import Names, Resolved, RollResolved
from rollbook.domain.views.entries import EntryView, Teller
from rollbook.domain.views.grades import grade_of
from rollbook.domain.views.questions_asked import questions_in
from rollbook.domain.views.rolls import RollView
from rollbook.infrastructure.logformat.session import Session
from rollbook.infrastructure.present.csv.writing import csv_lines
from rollbook.infrastructure.progress import tracked

COLUMNS = (
    *("entry", "time", "scene", "who", "what", "faces", "source", "modifiers", "total", "target", "outcome"),
    *("in_force", "reason", "kind", "result", "notes", "session"),
    *("comparison", "success_at", "target_from", "stood_for", "edge", "table", "command", "by"),
    *("value", "maximum", "deck", "to", "round", "after", "gm_only", "actor", "call", "grade", "reroll_of"),
)
_OTHER_SIDE = {"success": "failure", "partial": "partial", "failure": "success", None: None}


def table(evenings: Sequence[Session], separator: str = ",") -> Iterator[bytes]:
    return csv_lines(COLUMNS, (cells for evening in evenings for cells in _rows(evening)), separator)


def _rows(evening: Session) -> Iterator[Cells]:
    for_gm, teller = evening.seeds.table is not None, Teller(evening.ledger)
    lasting: dict[str, str | int | None] = {"session": evening.name, "scene": ""}
    for view in map(teller.tell, tracked(evening.ledger.plays(1), tr("writing"))):
        for effect in view.effects if view.in_force else ():
            lasting.update(effect.lasting)
        lasting["scene"] = view.scene or lasting["scene"]
        questions_asked = questions_in(evening.ledger, view.number)
        tells_marks = any(questioned.questions for questioned in questions_asked)
        shared: Cells = {
            "entry": view.number,
            "time": view.logged.at,
            "in_force": "true" if view.in_force else "false",
            "reason": view.why,
            "notes": "; ".join(view.marks),
            "command": view.kind,
            "after": view.logged.said.after,
            "actor": view.actor,
            "call": view.logged.said.call,
            "reroll_of": view.logged.said.repeat.entry if view.logged.said.repeat else None,
            "gm_only": "true" if for_gm and (tells_marks or view.on_hidden_sheet) else "false",
        }
        asked = [_asked(questioned, teller.names, for_gm=for_gm) for questioned in questions_asked]
        for cells in (*_roll_rows(view, teller.names), *_effect_rows(view), *asked):
            yield {**lasting, **shared, **cells}


def _asked(questioned: QuestionsAsked, names: Names, *, for_gm: bool) -> Cells:
    """Only the GM's file says which questions were right."""
    marks = " ".join(f"{code}={'yes' if right else 'no'}" for code, right in questioned.questions.items())
    return {
        "kind": "language",
        "who": names[questioned.who],
        "what": tr("language"),
        "modifiers": questioned.modifier,
        "value": questioned.right,
        "maximum": questioned.asked,
        "result": marks if for_gm and marks else None,
    }


def _roll_rows(view: EntryView, names: Names) -> Iterator[Cells]:
    if view.kind == "secret" and (source := view.logged.source):
        yield {"kind": "roll", "what": tr("a secret roll"), "source": source}
    if view.roll is None:
        return
    is_play = view.roll.result.roll != view.number
    for roll in (view.roll if is_play else view.now or view.roll, *view.further):
        yield from _side_rows(view, roll, names)


def _side_rows(view: EntryView, roll: RollView, names: Names) -> Iterator[Cells]:
    result, is_play = roll.result, roll.result.roll != view.number
    what = (
        tr("{command} on entry {entry}", command=view.kind, entry=result.roll) if is_play else roll.label or view.kind
    )
    for side in roll.sides:
        tally, is_against = side.tally, side.tally is result.against
        other = result.side if is_against else result.against
        yield {
            "kind": "play" if is_play else "roll",
            "who": side.who,
            "what": tr("against {name}", name=roll.sides[0].who) if is_against else what,
            # The brackets keep `+-0+` from being a formula, and `3 5 9` from being a date.
            "faces": f"[{side.rolled}]",
            "source": tally.source,
            "modifiers": None
            if side.lacks_sheet or tally.source == "imported"
            else sum(term.value for term in tally.terms if term.kind != "faces"),
            "total": tally.fraction or tally.total,
            "result": side.name if side.breaks_tie else roll.verdict if tally is result.side else None,
            "target": other.total if other else result.target,
            "outcome": _OTHER_SIDE[result.outcome] if is_against else result.outcome,
            "grade": None if is_against else grade_of(result) or None,
            **_aim(result, names),
        }


def _effect_rows(view: EntryView) -> Iterator[Cells]:
    by = view.roll.roller if view.roll and view.kind in ("damage", "heal") else ""
    by = next((view.people[fact.who] for fact in view.facts if isinstance(fact, AmountDealt)), by)
    left = {each.fact.who: each.left for each in view.effects if each.left and isinstance(each.fact, Personal)}
    for effect in view.effects:
        fact = effect.fact
        cells: Cells = {"who": view.people[fact.who]} if isinstance(fact, Personal) and effect.rows else {}
        if isinstance(fact, DamageMarked | DamageHealed):
            cells = {**cells, **left.get(fact.who, {}), "by": by or None}
        yield from ({**cells, **row} for row in effect.rows)


def _aim(result: Resolved, names: Names) -> Cells:
    if not isinstance(result, RollResolved):
        return {"comparison": None if result.target is None and not result.against else "vs"}
    return {
        "comparison": "under" if result.under else None if result.target is None and result.target_of is None else "vs",
        "success_at": result.success_at,
        "target_from": None if result.target_of is None else f"{names[result.target_of]} {result.target_label}",
        "stood_for": result.stood_for or None,
        "edge": result.edge or None,
        "table": result.table or None,
    }
