"""An audit's report, and a replay."""

from collections.abc import Iterator, Sequence

from rollbook.domain.kernel.messages import tr, translatable, trn
from rollbook.infrastructure.audit.replay import Aspect, Status
from rollbook.infrastructure.audit.report import Report
from rollbook.infrastructure.audit.to_look_at import Noted, NotedCrossing, NotedUndo, ToLookAt
from rollbook.infrastructure.present.text.entries import UNDER
from rollbook.infrastructure.present.text.receipts import matched_lines, of_several_evenings, witness_lines
from rollbook.infrastructure.present.text.tables import state_lines
from rollbook.infrastructure.results import Audited, Replayed, ReplayStep

_ASPECTS = {
    "chain": translatable("chain"),
    "receipts": translatable("receipts"),
    "rules": translatable("rules"),
    "dice": translatable("dice"),
    "page": translatable("page"),
}
_MEANINGS = {
    ("chain", "ok"): translatable("ok: each entry links to the one before"),
    ("receipts", "ok"): translatable("ok: each one given matches"),
    ("receipts", "none"): translatable("none: add some with --receipt"),
    ("rules", "ok"): translatable("ok: each command, run again, gives the recorded result"),
    ("dice", "ok"): translatable("ok: generated faces match the seed committed to"),
    ("dice", "unrevealed"): translatable("unrevealed: the seed stays hidden until the session ends"),
    ("page", "ok"): translatable("ok: all that it shows is what its record gives"),
    ("page", "unchecked"): translatable("unchecked: only the record inside it was audited, not what it shows"),
}
_MOST_SHOWN = 3


def audited_lines(audited: Audited) -> Iterator[str]:
    reports = audited.reports
    if len(reports) == 1:
        yield from _report_lines(reports[0])
        return
    for report in reports:
        yield from (*_report_lines(report), "")
    yield tr(
        "Campaign: {passed} of {count} evenings pass, each checked against the one it follows.",
        passed=sum(report.ok for report in reports),
        count=len(reports),
    )
    yield from (report.left_behind.text for report in reports if report.left_behind)


def _report_lines(report: Report) -> Iterator[str]:
    session, rolls = report.session or tr("an unreadable session"), report.rolls
    yield trn(
        "Audit of {session}, {count} entry", "Audit of {session}, {count} entries", report.entries, session=session
    )
    for aspect, status in report.statuses:
        problems = [each.problem for each in report.findings if each.aspect == aspect]
        if aspect == "receipts" and (summary := of_several_evenings(report)):
            yield _labelled(tr(_ASPECTS[aspect]), summary)
            yield from (_labelled("", line) for line in (*matched_lines(report), *problems))
            continue
        yield from _aspect_lines(aspect, status, problems)
        if aspect == "receipts":
            yield from (_labelled("", line) for line in matched_lines(report))
    counts = tr(
        "{generated} generated, {entered} entered; of those, {voided} voided and {sealed} sealed",
        generated=rolls.generated,
        entered=rolls.entered,
        voided=rolls.voided,
        sealed=rolls.sealed,
    )
    if rolls.imported:
        counts = trn("{count} imported, {others}", "{count} imported, {others}", rolls.imported, others=counts)
    if rolls.joint:
        counts = trn("{count} joint, {others}", "{count} joint, {others}", rolls.joint, others=counts)
    yield _labelled(tr("rolls"), counts)
    if rolls.joint and not any(each.aspect in ("rules", "dice") for each in report.findings):
        yield _labelled("", tr("each joint roll matches its key, and the key matches its commitment"))
    yield from _noted_lines(report.to_look_at)
    yield from witness_lines(report)
    if report.unchecked:
        yield from (tr("Not checked"), *(f"  {line}" for line in report.unchecked))
    yield _last_line(report)


def _aspect_lines(aspect: Aspect, status: Status, problems: list[str]) -> Iterator[str]:
    if aspect == "page":
        problems = [line for problem in problems for line in problem.split("\n")]
    elif aspect != "receipts" and len(problems) > _MOST_SHOWN:
        problems[_MOST_SHOWN:] = [tr("and {count} more", count=len(problems) - _MOST_SHOWN)]
    first = tr("failed: {problem}", problem=problems[0]) if problems else tr(_MEANINGS[aspect, status])
    yield _labelled(tr(_ASPECTS[aspect]), first)
    yield from (_labelled("", problem) for problem in problems[1:])


def _labelled(label: str, text: str) -> str:
    return f"  {label:<9} {text}"


def _noted_lines(noted: ToLookAt) -> Iterator[str]:
    lists: list[tuple[str, Sequence[Noted]]] = [
        (tr("Changes to the game"), noted.game_changes),
        (tr("Undone rolls"), noted.undone),
        (tr("Re-rolls that were played"), noted.rerolls),
        (tr("Amendments"), noted.amendments),
        (tr("Lines recorded late"), noted.forgotten),
        (tr("Changes to hidden sheets"), noted.sheet_changes),
        (tr("Rulings"), noted.rulings),
        (tr("Cuts"), noted.cuts),
        (tr("Disputes"), noted.disputes),
        (tr("Seats"), noted.seats),
        (tr("Withdrawn calls"), noted.withdrawn_calls),
        (tr("Rolls that crossed with the GM's entries"), [each for each in noted.crossings if each.by_gm]),
    ]
    for title, items in lists:
        if items:
            yield title
        for item in items:
            yield f"{item.entry:>5}  {item.text}"
            if isinstance(item, NotedUndo) and (again := item.replaced_by):
                yield f"{UNDER}  " + tr("rolled again at {entry}: {text}", entry=again.entry, text=again.text)
            for other in item.by_gm if isinstance(item, NotedCrossing) else ():
                yield f"{UNDER}  " + tr("crossed with {entry}: {text}", entry=other.entry, text=other.text)
    if others := sum(not each.by_gm for each in noted.crossings):
        yield trn(
            "{count} joint roll crossed only with other seats' entries.",
            "{count} joint rolls crossed only with other seats' entries.",
            others,
        )


def _last_line(report: Report) -> str:
    if of_several_evenings(report) and all(each.aspect == "receipts" for each in report.findings):
        unconfirmed = tr(
            "This record cannot confirm another evening's receipt. "
            "If one was given out on this evening, the record was changed."
        )
        return " ".join(
            [tr("NOT PASSED: give only this evening's receipts, or audit the whole campaign."), unconfirmed]
        )
    if not report.ok:
        return (
            tr("FAILED. The first bad entry is {entry}.", entry=report.first_bad_entry)
            if report.first_bad_entry
            else tr("FAILED.")
        )
    if report.unchecked:
        return tr("PASSED, but for what is not checked above. Receipt: {receipt}", receipt=report.receipt)
    return tr("PASSED. Receipt: {receipt}", receipt=report.receipt)


def step_lines(step: ReplayStep) -> list[str]:
    verdict = tr("MISMATCH") if step.problems else tr("sealed") if step.sealed else tr("ok")
    return [f"{step.entry:>3}  {step.text}  [{verdict}]", *(UNDER + problem for problem in step.problems)]


def replayed_lines(replayed: Replayed) -> Iterator[str]:
    yield from (line for step in replayed.steps for line in step_lines(step))
    if replayed.state:
        yield from ("", *state_lines(replayed.state), "")
    yield replayed.verdict.text
