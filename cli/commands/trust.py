"""`receipt` and `verify`."""

from collections.abc import Iterator, Sequence

from rollbook.cli.desk import Desk
from rollbook.cli.reply import Reply
from rollbook.domain.messages import counted
from rollbook.infrastructure.application.verifying import gather_receipts, parents_on
from rollbook.infrastructure.audit.checks import audit
from rollbook.infrastructure.audit.report import ASPECTS, LISTS, report
from rollbook.infrastructure.fields import Json
from rollbook.infrastructure.logformat.receipts import receipt_of

_MEANINGS = {
    ("chain", "ok"): "each entry links to the one before",
    ("receipts", "ok"): "each one given matches",
    ("receipts", "none"): "add some with --receipt",
    ("rules", "ok"): "each command, run again, gives the recorded result",
    ("dice", "ok"): "generated faces match the seed committed to",
    ("dice", "unrevealed"): "the seed stays hidden until the session ends",
}
_TITLES = {"undone": "Undone rolls"}
_WORST_FIRST = ("failed", "unrevealed", "ok", "none")
_MOST_SHOWN = 3


def receipt(desk: Desk, entry: int | None) -> Reply:
    evening = desk.read()
    found = evening.ledger.entry(evening.ledger.last if entry is None else entry)
    code = receipt_of(found)
    fields = {"session": evening.name, "entry": found.number, "receipt": code, "hash": found.link.hex()}
    return Reply(lambda: fields, lambda: [code])


def verify(desk: Desk, file: str | None, receipts: Sequence[str], campaign: bool) -> Reply:
    given = gather_receipts(receipts)
    if file:
        desk.options = desk.options._replace(export=file)
    shelf = desk.shelf()
    evenings = [shelf.evening(each) for each in shelf.listings()] if file else desk.evenings(campaign=campaign)
    copies = [evening.copy() for evening in evenings]
    reports = [report(each) for each in audit(copies, given, parents_on(shelf, copies))]
    whole = _together(reports) if campaign or len(reports) > 1 else reports[0]
    return Reply(lambda: whole, lambda: _lines(reports), ok=whole["ok"])


def _together(reports: Sequence[Json]) -> Json:
    bad = next((each for each in reports if not each["ok"]), None)
    return {
        "ok": bad is None,
        **{aspect: min((each[aspect] for each in reports), key=_WORST_FIRST.index) for aspect in ASPECTS},
        "first_bad_session": bad and bad["session"],
        "first_bad_entry": bad and bad["first_bad_entry"],
        "rolls": {kind: sum(each["rolls"][kind] for each in reports) for kind in reports[0]["rolls"]},
        "sessions": list(reports),
    }


def _lines(reports: Sequence[Json]) -> Iterator[str]:
    for each in reports:
        yield from _report_lines(each)
        if len(reports) > 1:
            yield ""
    if len(reports) > 1:
        passed = sum(each["ok"] for each in reports)
        yield f"Campaign: {passed} of {len(reports)} evenings pass, each checked against the one it follows."


def _report_lines(found: Json) -> Iterator[str]:
    yield f"Audit of {found['session'] or 'an unreadable session'}, {counted(found['entries'], 'entry', 'entries')}"
    for aspect in ASPECTS:
        problems = [each["problem"] for each in found["findings"] if each["aspect"] == aspect]
        if aspect != "receipts" and len(problems) > _MOST_SHOWN:
            problems[_MOST_SHOWN:] = [f"and {len(problems) - _MOST_SHOWN} more"]
        first, *others = problems or [_MEANINGS[aspect, found[aspect]]]
        yield f"  {aspect:<9} {found[aspect]}: {first}"
        yield from (f"  {'':<9} {problem}" for problem in others)
    rolls = found["rolls"]
    yield (
        f"  rolls     {rolls['generated']} generated, {rolls['entered']} entered; "
        f"of those, {rolls['voided']} voided and {rolls['sealed']} sealed"
    )
    for name in filter(found.get, LISTS):
        yield _TITLES.get(name, name.capitalize())
        for item in found[name]:
            yield f"{item['entry']:>5}  {item['text']}"
            if again := item.get("replaced_by"):
                yield f"       rolled again at {again['entry']}: {again['text']}"
    if found["unchecked"]:
        yield from ("Not checked", *(f"  {line}" for line in found["unchecked"]))
    if found["ok"]:
        caveat = ", but for what is not checked above" if found["unchecked"] else ""
        yield f"PASSED{caveat}. Receipt: {found['receipt']}"
    else:
        yield "FAILED." + (f" The first bad entry is {found['first_bad_entry']}." if found["first_bad_entry"] else "")
