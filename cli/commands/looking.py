"""Looking back: `state`, `log`, `explain` and `history`."""

import re
from collections.abc import Iterator, Sequence

from rollbook.cli.desk import Desk
from rollbook.cli.reply import Reply
from rollbook.domain.game import AnyGame
from rollbook.domain.games import usages
from rollbook.domain.names import fold, keyword, match, short, suggestion
from rollbook.domain.record.ledger import Ledger
from rollbook.domain.refusal import Misuse, Refusal
from rollbook.domain.table import GM, AnyTable
from rollbook.domain.telling import explain as explaining
from rollbook.domain.telling import history as histories
from rollbook.domain.telling.fields import entry_fields, event_fields
from rollbook.domain.telling.state import meter_text, sheet, sheets, table_fields
from rollbook.domain.telling.story import Teller, Told, people_in, scene_title
from rollbook.domain.value import Json
from rollbook.infrastructure import chain
from rollbook.infrastructure.progress import tracked

_SPAN = re.compile(r"#?([0-9]{1,11})?(-|\.\.|:)?#?([0-9]{1,11})?")


def find_character(ledger: Ledger, word: str) -> int:
    """Anyone the log has named, those at the table first."""
    names = {name: who for who, name in sorted(ledger.names.items(), key=lambda item: item[0] in ledger.table.cast)}
    who = GM if fold(word) == "gm" else match(word, {name: who for name, who in reversed(names.items()) if who != GM})
    if who is None:
        raise Refusal(f"Nobody is called {short(word)}. {suggestion(word, names)}")
    return who


def state_lines(game: AnyGame, table: AnyTable, only: int | None = None) -> Iterator[str]:
    for each in sheets(game, table) if only is None else [sheet(game, table, table.character(only))]:
        yield each.title
        yield from (f"  {meter.label:<14} {meter_text(meter)}" for meter in each.meters)


def state_reply(name: str, ledger: Ledger, only: int | None = None) -> Reply:
    game, table, entry = ledger.game, ledger.table, ledger.last
    receipt = chain.receipt(entry, ledger.entry(entry).link)
    return Reply(
        lambda: {"session": name, "entry": entry, "receipt": receipt, **table_fields(game, table, only)},
        lambda: [
            f"{name}: {game.title}, after entry {entry}{', ended' * table.ended}",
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
        entries = _in_scene(entries, scene)
    if span is not None:
        first, final = _span(span)
        entries = [told for told in entries if first <= told.entry.number <= (final or ledger.last)]
    if person := who or name:
        wanted = find_character(ledger, person)
        entries = [told for told in entries if wanted in people_in(told, ledger)]
    if kinds:
        known = [*usages(ledger.start.system), "secret"]
        verbs = {keyword(word, known, "a kind of entry") for kind in kinds for word in kind.split(",")}
        entries = [told for told in entries if told.kind in verbs]
    entries = entries[-last:] if last else entries
    return Reply(
        lambda: {"session": evening.name, "entries": [_told_fields(teller, told) for told in entries]},
        lambda: [f"{told.entry.number:>3}  {told.line}" for told in entries] or ["No entry fits that."],
    )


def _span(text: str) -> tuple[int, int | None]:
    found = _SPAN.fullmatch(text)
    if not found or not (found[1] or found[3]) or int(found[1] or 0) > int(found[3] or found[1]):
        raise Misuse(f"{short(text)} is not a range of entries. Type one such as 10-20, 10- or -20.")
    return int(found[1] or 1), int(found[3]) if found[3] else None if found[2] else int(found[1])


def _in_scene(entries: Sequence[Told], wanted: str) -> list[Told]:
    scenes: list[tuple[str, list[Told]]] = []
    for told in entries:
        if title := scene_title(told):
            scenes.append((title, []))
        if scenes:
            scenes[-1][1].append(told)
    chosen = (
        [span for title, span in scenes if fold(title) == fold(wanted)]
        or [span for number, (_, span) in enumerate(scenes, 1) if str(number) == wanted]
        or [span for title, span in scenes if fold(wanted) in fold(title)]
    )
    if not chosen:
        raise Refusal(
            f"No scene is called {short(wanted)}. {suggestion(wanted, [title for title, _ in scenes])}".strip()
        )
    return [told for span in chosen for told in span]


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
        "receipt": chain.receipt(entry.number, entry.link),
        **entry_fields(teller.ledger, entry.number, teller.names),
    }


def explanation(ledger: Ledger, number: int) -> Reply:
    teller = Teller(ledger)
    told, sections = teller.tell(ledger.entry(number)), explaining.explain(teller, number)

    def text() -> Iterator[str]:
        yield f"{number:>3}  {told.line}"
        for section in sections:
            yield from (f"  {section.label * (not at):<12} {line}" for at, line in enumerate(section.lines))

    def data() -> Json:
        parts = {section.label: list(section.lines) for section in sections}
        return _told_fields(teller, told) | {"explanation": parts, "events": event_fields(told.facts)}

    return Reply(data, text)


def explain(desk: Desk, entry: int) -> Reply:
    return explanation(desk.read().ledger, entry)


def history(desk: Desk, who: str, thing: str | None) -> Reply:
    ledger = desk.read().ledger
    teller, person = Teller(ledger), find_character(ledger, who)
    found = [(teller.tell(entry), shift) for entry, shift in histories.history(ledger, person, thing)]
    changes = [
        {"entry": told.entry.number, "thing": shift.thing, "before": shift.before, "after": shift.after}
        | {"in_force": told.in_force, "text": told.text}
        for told, shift in found
    ]

    def text() -> Iterator[str]:
        for at, (told, shift) in enumerate(found):
            is_last = at + 1 == len(found) or found[at + 1][0].entry is not told.entry
            cause = f"  ({told.entry.said.line or told.text}){'' if told.in_force else '  [voided]'}" * is_last
            yield f"{told.entry.number:>3}  {shift.text}{cause}"
        yield from [] if found else [f"That has not changed for {teller.names[person]}."]

    return Reply(lambda: {"who": teller.names[person], "changes": changes}, text)
