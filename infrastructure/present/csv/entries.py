"""A CSV file with a row for each side of a roll, mark of damage, asking of questions, and move of a mechanism."""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from rollbook.domain.chance.tally import Tally
from rollbook.domain.games.protocol import AnyGame
from rollbook.domain.games.quiz import QuestionsAsked
from rollbook.domain.kernel.messages import tr
from rollbook.domain.log.corrections.rulings import current_result
from rollbook.domain.log.entry import Facts
from rollbook.domain.table.results import SEALED_RULE, Names, Resolved, RollResolved, last_result
from rollbook.domain.views.phrases import faces_text, label_text, named_tallies, verdict_words
from rollbook.domain.views.questions_asked import questions_in
from rollbook.domain.views.story import Teller, Told, scene_title
from rollbook.infrastructure.logformat.session import Session
from rollbook.infrastructure.present.csv.hidden_sheets import tells_hidden_sheet
from rollbook.infrastructure.present.csv.moves import Cells, moves, round_after
from rollbook.infrastructure.progress import tracked

COLUMNS = (
    *("entry", "time", "scene", "who", "what", "faces", "source", "modifiers", "total", "target", "outcome"),
    *("in_force", "reason", "kind", "result", "notes", "session"),
    *("comparison", "success_at", "target_from", "stood_for", "edge", "table", "command", "by"),
    *("value", "maximum", "deck", "to", "round", "after", "gm_only", "actor", "call"),
)
_OTHER_SIDE = {"success": "failure", "partial": "partial", "failure": "success", None: None}


def inert(cell: str | int | None) -> str | int | None:
    """A leading apostrophe keeps a spreadsheet from running text as a formula. Numbers stay numbers."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip()[:1] in tuple("=+-@＝＋－＠") else cell


def table(evenings: Sequence[Session], separator: str = ",") -> Iterator[bytes]:
    return csv_lines(COLUMNS, (cells for evening in evenings for cells in _rows(evening)), separator)


def csv_lines(columns: Sequence[str], rows: Iterable[Cells], separator: str) -> Iterator[bytes]:
    """The last column is left empty, for the file's stamp."""
    columns = [*columns, "stamp"]
    # Excel takes a file for UTF-8 only if it starts with a byte order mark.
    yield codecs.BOM_UTF8 + (separator.join(columns) + "\r\n").encode()
    buffer = io.StringIO()
    writer = csv.writer(buffer, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    for cells in rows:
        writer.writerow([inert(cells.get(column)) for column in columns])
        yield buffer.getvalue().encode()
        buffer.seek(0)
        buffer.truncate()


def _rows(evening: Session) -> Iterator[Cells]:
    for_gm = evening.seeds.table is not None
    teller, scene, round = Teller(evening.ledger), "", None
    for entry in tracked(evening.ledger.plays(1), tr("writing")):
        told = teller.tell(entry)
        scene = scene_title(told) or scene
        round = round_after(told.facts, round) if told.in_force else round
        questions_asked = questions_in(evening.ledger, entry.number)
        tells_marks = for_gm and any(questioned.questions for questioned in questions_asked)
        shared: Cells = {
            "entry": entry.number,
            "time": entry.at,
            "scene": scene,
            "in_force": "true" if told.in_force else "false",
            "reason": told.why,
            "notes": "; ".join(told.marks),
            "session": evening.name,
            "command": told.kind,
            "round": round,
            "after": entry.said.after,
            "actor": teller.names[entry.said.actor],
            "call": entry.said.call,
            "gm_only": "true" if tells_marks or tells_hidden_sheet(evening, entry) else "false",
        }
        yield from (shared | cells for cells in _cells(teller, told))
        yield from (shared | _asked(questioned, teller.names, for_gm=for_gm) for questioned in questions_asked)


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


def _cells(teller: Teller, told: Told) -> Iterator[Cells]:
    names, own = teller.names, last_result(told.facts)
    if told.kind == "secret" and (source := told.entry.source):
        yield {"kind": "roll", "what": tr("a secret roll"), "source": source}
    if own:
        is_play = own.roll != told.entry.number
        now = current_result(teller.ledger, own.roll)
        result = own if is_play or now is None else now.result
        if is_play:
            what = tr("{command} on entry {entry}", command=told.kind, entry=own.roll)
        else:
            what = label_text(teller.ledger.game, result) or told.kind
        verdict = ", ".join(verdict_words(teller.ledger.game, result, names))
        for name, tally, breaks_tie in named_tallies(result, names):
            other = result.side if tally is result.against else result.against
            yield (
                _side(teller.ledger.game, tally, told.facts, without_sheets=result.rule == SEALED_RULE)
                | _aim(result, names)
                | {
                    "kind": "play" if is_play else "roll",
                    "who": names[tally.who],
                    "what": tr("against {name}", name=names[result.side.who]) if tally is result.against else what,
                    "result": name if breaks_tie else verdict if tally is result.side else None,
                    "target": other.total if other else result.target,
                    "outcome": _OTHER_SIDE[result.outcome] if tally is result.against else result.outcome,
                }
            )
    yield from moves(told, names)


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


def _side(game: AnyGame, tally: Tally, facts: Facts, *, without_sheets: bool) -> Cells:
    added = sum(term.value for term in tally.terms if term.kind != "faces")
    # The brackets keep `+-0+` from being a formula, and `3 5 9` from being a date.
    return {
        "faces": f"[{faces_text(game, tally, facts)}]",
        "source": tally.source,
        "modifiers": None if without_sheets and tally.total is None else added,
        "total": tally.total,
    }
