"""What later became of an entry, and whether it is sealed."""

from rollbook.domain.kernel.messages import listed, meaning, tr, translatable
from rollbook.domain.kernel.text import reference
from rollbook.domain.log.commands import Decline, Dispute, Propose, Ruling
from rollbook.domain.log.corrections.rulings import closing_ruling, current_result, disputes_of, has_lapsed
from rollbook.domain.log.entry import Ask, Entry
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.table.results import OUTCOMES, Names, Resolved, last_result
from rollbook.domain.views.calls import call_mark, seat_marks
from rollbook.domain.views.grades import grade_of, grade_word
from rollbook.domain.views.proposals import proposal_mark

CROWDED = 20
"""Beyond this many disputes and rulings on one entry, only `explain` lists them all."""

_SECRECY = {"secret": translatable("secret"), "hidden": translatable("hidden")}
_RULED = {
    "success": translatable("ruled a success at {entry}"),
    "partial": translatable("ruled a partial success at {entry}"),
    "failure": translatable("ruled a failure at {entry}"),
}


def marks_on(ledger: Ledger, entry: Entry, names: Names) -> tuple[str, ...]:
    number = entry.number
    voided_by = ledger.voided_by(number)
    marks = [tr("voided at {entry}", entry=reference(voided_by))] if voided_by else []
    if voided_by and not ledger.is_undone(number):
        marks = [tr("rolled again at {entry}", entry=reference(voided_by))]
    if repeat := entry.said.repeat:
        again = translatable("push of entry {entry}") if repeat.push else translatable("re-roll of entry {entry}")
        marks.append(tr(again, entry=reference(repeat.entry)))
    if ledger.sheets.sheets_under(entry.subject):
        marks.append(tr("hidden sheet"))
    elif entry.seal:
        marks.append(tr(_SECRECY[entry.seal.secrecy]) if ledger.secrecy(entry.subject) else tr("revealed"))
    if (changed := ledger.changed_by(number)) or ledger.all_amendments(number):
        amended = [each.number for each in ledger.amendments(number)]
        marks += [tr("amended at {entries}", entries=listed(map(reference, amended)))] if amended else []
        if ledger.facts(number) != entry.own_facts and changed[-1] not in amended:
            marks.append(tr("judged again at {entry}", entry=reference(changed[-1])))
    if ledger.about(number):
        marks += _later(ledger, number)
    if entry.said.tie:
        marks.append(tr("for entry {entry}", entry=reference(entry.said.tie.entry)))
    if (entry.said.draw or entry.restated) and (added := entry.faces_added):
        marks.append(tr("new dice for {entries}", entries=listed(map(reference, added))))
    if entry.said.actor:
        marks += seat_marks(entry, names)
    if isinstance(entry.said.command, Ask) and not voided_by:
        marks.append(call_mark(ledger, number))
    if isinstance(entry.said.command, Propose) and not voided_by:
        marks.append(proposal_mark(ledger, number))
    elif entry.said.proposal and not isinstance(entry.said.command, Decline):
        marks.append(tr("proposed at {entry}", entry=reference(entry.said.proposal)))
    if isinstance(entry.said.command, Dispute):
        ruling = closing_ruling(ledger, entry)
        marks.append(
            tr("settled at {entry}", entry=reference(ruling.number))
            if ruling
            else tr(meaning("a dispute not yet settled", "open"))
        )
    if isinstance(entry.said.command, Ruling) and has_lapsed(ledger, entry):
        marks.append(tr("lapsed"))
    return tuple(marks)


def _later(ledger: Ledger, number: int) -> list[str]:
    disputes = disputes_of(ledger, number, CROWDED + 1)
    marks = [tr("disputed earlier too")] if len(disputes) > CROWDED else []
    marks += [
        tr("disputed at {entry}, settled", entry=reference(each.dispute.number))
        if each.ruling
        else tr("disputed at {entry}, open", entry=reference(each.dispute.number))
        for each in disputes[-CROWDED:]
    ]
    now = current_result(ledger, number)
    if now and now.ruled_by and (grade := grade_of(now.result)) and grade not in OUTCOMES:
        marks.append(tr("ruled at {entry}: {grade}", entry=reference(now.ruled_by), grade=grade_word(grade)))
    elif now and now.ruled_by and now.result.outcome:
        marks.append(tr(_RULED[now.result.outcome], entry=reference(now.ruled_by)))
    elif now and ledger.is_play(number) and now.result != last_result(ledger.facts(number)):
        marks.append(_played_on(now.result))
    return marks


def _played_on(result: Resolved) -> str:
    if result.outcome is None:
        return tr("played on: now {total}", total=result.side.total)
    return tr("played on: now {total}, {outcome}", total=result.side.total, outcome=grade_word(result.outcome))


def lapsed_ruling(ledger: Ledger, number: int) -> int | None:
    """The last ruling that overturned an entry, if an amendment has ended it."""
    for ruling in reversed(ledger.overrulings_of(number)):
        if not ledger.is_voided(ruling):
            return ruling if has_lapsed(ledger, ledger.entry(ruling)) else None
    return None
