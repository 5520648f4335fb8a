"""What an audit has to say, beyond pass or fail: what to look at, and what it could not check."""

from collections.abc import Iterator

from rollbook.domain.log.commands import Cut, Ruling
from rollbook.domain.log.entry import Amend, Entry, draws_in
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.rulings import all_disputes
from rollbook.domain.messages import counted
from rollbook.domain.table.results import last_result
from rollbook.domain.value import json_data
from rollbook.domain.views.rolls import count_rolls
from rollbook.domain.views.story import Teller
from rollbook.domain.views.warnings import guessable_warning
from rollbook.infrastructure.audit.checks import Audit
from rollbook.infrastructure.audit.replay import Aspect
from rollbook.infrastructure.fields import Json
from rollbook.infrastructure.logformat.receipts import receipt_of

ASPECTS: tuple[Aspect, ...] = ("chain", "receipts", "rules", "dice")
LISTS = ("undone", "amendments", "rulings", "cuts", "disputes")
_NEAR = 50
"""How far after an undone roll its replacement is looked for."""


def report(audit: Audit) -> Json:
    ledger = audit.ledger
    rolls = json_data(count_rolls(*([ledger] if ledger else [])))
    return {
        "ok": audit.ok,
        "session": ledger.start.name if ledger else None,
        "entries": len(audit.copy.entries),
        "receipt": receipt_of(ledger.entries[-1]) if ledger and audit.ok else None,
        **{aspect: audit.status(aspect) for aspect in ASPECTS},
        "first_bad_entry": audit.first_bad_entry,
        "findings": [
            {"aspect": each.aspect, "entry": each.entry, "problem": audit.describe(each)} for each in audit.findings
        ],
        "receipts_given": [{"receipt": receipt.text, "matches": entry} for receipt, entry in audit.receipts],
        "rolls": rolls,
        **(_to_look_at(Teller(sound)) if (sound := audit.sound_ledger()) else {name: [] for name in LISTS}),
        "unchecked_entries": [entry.number for entry in ledger.entries if entry.has_closed_seal] if ledger else [],
        "unchecked": list(_unchecked(audit, ledger, rolls)) if ledger else ["Nothing could be replayed."],
    }


def _to_look_at(teller: Teller) -> Json:
    ledger = teller.ledger

    def item(entry: Entry, note: str = "", **more: object) -> Json:
        first = ledger.entry(entry.subject) if isinstance(entry.said.command, Amend) else entry
        was = f"  (first read: {teller.say(first.facts)})" if ledger.changed_by(first.number) else ""
        return {"entry": entry.number, "text": teller.tell(entry).line + was + note, **more}

    found: dict[str, list[Json]] = {name: [] for name in LISTS}
    for entry in ledger.entries:
        command = entry.said.command
        if ledger.is_voided(entry.number) and entry.source:
            again = _replacement(ledger, entry)
            found["undone"].append(item(entry, replaced_by=again and item(again)))
        if isinstance(command, Amend):
            changed = _roller_changed(ledger, entry)
            found["amendments"].append(item(entry, "  [THE ROLLER CHANGED]" if changed else "", roller_changed=changed))
        elif isinstance(command, Ruling | Cut):
            found["cuts" if isinstance(command, Cut) else "rulings"].append(item(entry))
    found["disputes"] = [item(each.dispute, open=each.ruling is None) for each in all_disputes(ledger)]
    return found


def _replacement(ledger: Ledger, voided: Entry) -> Entry | None:
    """The same roller's next roll after the undo."""

    def roller(entry: Entry) -> int | None:
        result = last_result(entry.facts)
        return result.side.who if result else None

    undo = ledger.voided_by(voided.number)
    return next(
        (each for each in ledger.entries[undo : undo + _NEAR] if each.source and roller(each) == roller(voided)),
        None,
    )


def _roller_changed(ledger: Ledger, amendment: Entry) -> bool:
    first = {drawn.side: drawn.who for drawn in draws_in(ledger.entry(amendment.subject).facts)}
    return any(first.get(drawn.side, drawn.who) != drawn.who for drawn in draws_in(amendment.amended_facts))


def _unchecked(audit: Audit, ledger: Ledger, rolls: dict[str, int]) -> Iterator[str]:
    covered = max((entry or 0 for _, entry in audit.receipts), default=0)
    if not covered:
        yield "No receipt vouches for this log, so a rewritten or shortened one could also pass."
    elif covered < ledger.last:
        yield f"No receipt vouches for the entries after {covered}."
    if ledger.start.guessable:
        yield guessable_warning()
    if audit.seeds.table is None:
        yield "Generated faces are taken as given until end reveals the table seed."
    elif rolls["generated"] and not any(isinstance(entry.said.command, Cut) for entry in ledger.entries):
        yield "Nobody cut, so the GM could have tried seeds until one suited."
    if rolls["generated"]:
        yield "The GM could have looked ahead at any roll that was not cut just before it."
    if rolls["entered"]:
        yield f"Entered faces ({counted(rolls['entered'], 'roll')}) are the GM's word."
    if veiled := sum(entry.has_closed_seal for entry in ledger.entries):
        yield f"What is sealed ({counted(veiled, 'entry', 'entries')}) is unchecked; its outcomes are taken as given."
    opened = (entry for entry in ledger.entries if entry.said.secret and not entry.is_veiled)
    if audit.seeds.screen is None and any(drawn.address for entry in opened for drawn in draws_in(entry.facts)):
        yield "The faces of revealed secret rolls are taken as given until reveal all gives the screen seed."
    if ledger.start.parent and not audit.parent_checked:
        yield "What was carried over is unchecked, since the evening before is not at hand."
