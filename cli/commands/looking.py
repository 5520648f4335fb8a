"""Looking back: `state`, `log`, `explain` and `history`."""

import re
from collections.abc import Iterator, Sequence

from rollbook.cli.desk import Desk
from rollbook.cli.reply import Reply
from rollbook.domain.games.protocol import AnyGame
from rollbook.domain.games.shipped import tmp_usages
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.messages import short
from rollbook.domain.refusal import Misuse, Refusal
from rollbook.domain.spelling import keyword
from rollbook.domain.table.state import AnyTable
from rollbook.domain.views import explanation as explaining
from rollbook.domain.views import history as histories
from rollbook.domain.views.gauges import shift_text
from rollbook.domain.views.search import find_character, in_scene
from rollbook.domain.views.sheets import meter_text, sheet, sheets
from rollbook.domain.views.story import Teller, Told, people_in
from rollbook.infrastructure.fields import Json, entry_fields, event_fields, table_fields
from rollbook.infrastructure.logformat.receipts import receipt_of
from rollbook.infrastructure.progress import tracked

_SPAN = re.compile(r"#?([0-9]{1,11})?(-|\.\.|:)?#?([0-9]{1,11})?")


def state_lines(game: AnyGame, table: AnyTable, only: int | None = None) -> Iterator[str]:
    for each in sheets(game, table) if only is None else [sheet(game, table, table.character(only))]:
        yield each.title
        yield from (f"  {meter.label:<14} {meter_text(meter)}" for meter in each.meters)


def state_reply(name: str, ledger: Ledger, only: int | None = None) -> Reply:
    game, table, entry = ledger.game, ledger.table, ledger.last
    receipt = receipt_of(ledger.entry(entry))
    return Reply(
        lambda: {"session": name, "entry": entry, "receipt": receipt, **table_fields(game, table, only)},
        lambda: [
            f"{name}: {game.title}, after entry {entry}{', ended' if table.ended else ''}",
            *state_lines(game, table, only),
        ],
    )


def state(desk: Desk, who: str | None, at: int | None) -> Reply:
    evening = desk.read()
    ledger = evening.ledger if at is None else evening.ledger.until(at)
    only = None if who is None else find_character(ledger, who)
    if only and only not in ledger.table.cast:
        raise Refusal(f"The entry that added {ledger.names[only]} was undone. To look further back: state --at N")
    return state_reply(evening.name, ledger, only)


def log(
    desk: Desk,
    name: str | None,
    who: str | None,
    scene: str | None,
    kinds: Sequence[str],
    span: str | None,
    last: int | None,
) -> Reply:
    evening = desk.read()
    ledger, teller = evening.ledger, Teller(evening.ledger)
    if name and _SPAN.fullmatch(name):
        span, name = name, None
    entries = [teller.tell(entry) for entry in tracked(ledger.entries, "reading")]
    if scene is not None:
        entries = in_scene(entries, scene)
    if span is not None:
        numbers = _span(span, ledger.last)
        entries = [told for told in entries if told.entry.number in numbers]
    if person := who or name:
        wanted = find_character(ledger, person)
        entries = [told for told in entries if wanted in people_in(told, ledger)]
    if kinds:
        known = [*tmp_usages(ledger.start.system), "secret"]
        verbs = {keyword(word, known, "a kind of entry") for kind in kinds for word in kind.split(",")}
        entries = [told for told in entries if told.kind in verbs]
    entries = entries[-last:] if last else entries
    return Reply(
        lambda: {"session": evening.name, "entries": [_told_fields(teller, told) for told in entries]},
        lambda: [told.numbered for told in entries] or ["No entry fits that."],
    )


def _span(text: str, end: int) -> range:
    found = _SPAN.fullmatch(text)
    first, dash, last = found.groups() if found else (None, None, None)
    if not (first or last) or (first and last and int(first) > int(last)):
        raise Misuse(f"{short(text)} is not a range of entries. Type one such as 10-20, 10- or -20.")
    start = int(first or 1)
    return range(start, int(last or end) + 1 if dash else start + 1)


def _told_fields(teller: Teller, told: Told) -> Json:
    entry = told.entry
    return {
        "entry": entry.number,
        "kind": told.kind,
        "time": entry.at,
        "line": entry.said.line,
        "text": told.text,
        "why": told.why or None,
        "in_force": told.in_force,
        "voided": not told.in_force,
        "marks": list(told.marks),
        "receipt": receipt_of(entry),
        **entry_fields(teller.ledger, entry.number, teller.names),
    }


def explanation(ledger: Ledger, number: int) -> Reply:
    teller = Teller(ledger)
    told, sections = teller.tell(ledger.entry(number)), explaining.explain(teller, number)

    def text() -> Iterator[str]:
        yield told.numbered
        for section in sections:
            yield from (f"  {'' if at else section.label:<12} {line}" for at, line in enumerate(section.lines))

    def data() -> Json:
        parts = {section.code: list(section.lines) for section in sections}
        return _told_fields(teller, told) | {"explanation": parts, "events": event_fields(told.facts)}

    return Reply(data, text)


def explain(desk: Desk, entry: int) -> Reply:
    return explanation(desk.read().ledger, entry)


def history(desk: Desk, who: str, thing: str | None) -> Reply:
    ledger = desk.read().ledger
    teller, person = Teller(ledger), find_character(ledger, who)
    steps = tracked(histories.moments(ledger), "looking back")
    found = [(teller.tell(entry), shift) for entry, shift in histories.history(ledger, steps, person, thing)]
    changes = [
        {"entry": told.entry.number, "thing": shift.thing, "before": shift.before, "after": shift.after}
        | {"in_force": told.in_force, "text": told.text}
        for told, shift in found
    ]

    def text() -> Iterator[str]:
        for at, (told, shift) in enumerate(found):
            is_last = at + 1 == len(found) or found[at + 1][0].entry is not told.entry
            cause = f"  ({told.entry.said.line or told.text}){'' if told.in_force else '  [voided]'}"
            yield f"{told.entry.number:>3}  {shift_text(ledger.game, shift)}{cause if is_last else ''}"
        if not found:
            yield f"That has not changed for {teller.names[person]}."

    return Reply(lambda: {"who": teller.names[person], "changes": changes}, text)
