"""Filling the library from a file."""

from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath

from rollbook.domain.chance.generated import seeds_from
from rollbook.domain.features.decks.files import cards_in
from rollbook.domain.features.result_tables.rows import table_in
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.language.new import start_of
from rollbook.domain.language.statements import read
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.start import NewSession, first_entry
from rollbook.domain.registry import Registry
from rollbook.domain.syntax.cells import BadRow, Loader, Row, Warn, plain_heading
from rollbook.domain.syntax.line import is_blank, split
from rollbook.domain.syntax.usage import OF_THE_LOG
from rollbook.domain.table.commands import Add
from rollbook.domain.table.labels import check_label
from rollbook.domain.table.names import tidy_name
from rollbook.domain.table.prepared import Encounter, PreparedDeck, PreparedSheet, PreparedTable
from rollbook.domain.table.rules import RULES_VERSION
from rollbook.domain.table.validity import MOST_NEWCOMERS
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.service import Rollbook
from rollbook.infrastructure.files.reading import WORKBOOK_MARKS, decode_text
from rollbook.infrastructure.files.sources import Files, shipped_game
from rollbook.infrastructure.results import Shelved
from rollbook.infrastructure.shelving.documents import Haul, items_in

LARGEST_FILE = 50_000_000
MOST_LINES = 200
_MOST_BAD_ROWS = 20
_MOST_NAMED = 8


def add(
    app: Rollbook, access: Access | None, files: Files, file: str, kind: str | None, encoding: str | None
) -> Shelved:
    """A sheet is read by the game of the session at hand."""
    doubts: list[str] = []
    data, name = files.content(file, LARGEST_FILE), tidy_name(PurePath(file).stem.replace("_", " "))
    text = (
        ""
        if data.startswith(WORKBOOK_MARKS)
        else decode_text(data, file, encoding, doubts.append, largest=LARGEST_FILE)
    )
    if kind is None and text.lstrip().startswith(("[", "{")):
        haul = items_in(text, file)
    elif kind == "encounter" or (kind is None and _is_a_script(app.games, text)):
        haul = Haul([Encounter(name, _lines_in(app.games, text))])
    else:
        haul = _in_rows(app, access, files.rows(file, encoding, doubts.append), name, kind, doubts.append)
    for item in haul.items:
        check_label(item.name)
    counts = Counter(item.key for item in haul.items)
    twice = list({item.key: item.name for item in haul.items if counts[item.key] > 1}.values())
    replaced = app.librarian.add(haul.items)
    for names, message in (
        (haul.unread, tr("Could not be read: {names}", names=_some(haul.unread))),
        (haul.unplayed, tr("With no plain roll, these are kept only as notes: {names}", names=_some(haul.unplayed))),
        (twice, tr("The file has these more than once, and the last was kept: {names}", names=_some(twice))),
        (replaced, tr("Replaced: {names}", names=_some(replaced))),
    ):
        doubts += [message] if names else []
    items = tuple({item.key: item for item in haul.items}.values())
    return Shelved("added", items, (*haul.unread, *haul.unplayed), warnings=tuple(dict.fromkeys(doubts)), secret=True)


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return "; ".join([*names[:_MOST_NAMED], *([tr("{count:,} more", count=more)] if more > 0 else [])])


def _is_a_script(games: Registry, text: str) -> bool:
    first = next((line.split() for line in text.splitlines() if not is_blank(line)), [""])
    return (
        first[0].lower() in (*games.usages, "run")
        and len(first) > 1
        and first[1].lower().strip(",") not in ("of", "name")
    )


def _lines_in(games: Registry, text: str) -> tuple[str, ...]:
    """Whether they can be played shows only at a table."""
    lines = []
    for number, typed in enumerate(text.splitlines(), 1):
        try:
            if not is_blank(typed):
                line = split(typed)
                if line.verb not in games.usages or line.verb in OF_THE_LOG - {"ask"}:
                    raise Refusal(tr("{verb} is not a line of play, so it cannot stand here.", verb=short(line.verb)))
                lines.append(line.text)
        except Refusal as refusal:
            raise Refusal(tr("Line {number}: {problem}", number=number, problem=refusal)) from None
    if not 1 <= len(lines) <= MOST_LINES:
        raise Refusal(tr("An encounter has from 1 to {limit} lines.", limit=MOST_LINES))
    return tuple(lines)


def _in_rows(
    app: Rollbook, access: Access | None, rows: Sequence[Row], name: str, kind: str | None, warn: Warn
) -> Haul:
    headings = {plain_heading(cell) for row in rows[:3] for cell in row.cells}
    is_sheet = headings & {"hp", "ac", "hit points"}
    if kind == "deck" or (
        kind is None and not is_sheet and headings & {"card", "cards", "card name", "carta", "karta"}
    ):
        return Haul([PreparedDeck(name, tuple(map(tidy_name, cards_in(rows))))])
    if kind == "table" or (kind is None and not is_sheet):
        try:
            printed = table_in(rows, warn)
            return Haul([PreparedTable(name, tuple(sorted(printed.rows, key=lambda row: row.start)), printed.dice)])
        except Refusal as refusal:
            if kind or isinstance(refusal, BadRow):
                raise
    if access:
        with app.sessions.reading(access) as session:
            if session.ledger.start.rules_version == RULES_VERSION:
                return _sheets(app.games, session.ledger, list(rows), warn)
    asked = NewSession("library", "d20")
    game, start = start_of(app.games, asked, seeds_from(""), None, shipped_game("d20", warn))
    return _sheets(app.games, Ledger(game, first_entry(game.rules, asked, start, ())), list(rows), warn)


def _sheets(games: Registry, ledger: Ledger, rows: list[Row], warn: Warn) -> Haul:
    """A long list is read in parts, each under the first row."""
    starts = range(1, max(2, len(rows)), MOST_NEWCOMERS)
    parts = [_some_sheets(games, ledger, [*rows[:1], *rows[at : at + MOST_NEWCOMERS]], warn) for at in starts]
    return Haul([item for each in parts for item in each.items], [name for each in parts for name in each.unread])


def _some_sheets(games: Registry, ledger: Ledger, rows: list[Row], warn: Warn) -> Haul:
    """A few bad rows are passed over."""
    unread: list[Refusal] = []
    while True:
        try:
            command = read(games, ledger, split("add --file sheet"), Loader(lambda *_: rows), warn).command
        except Refusal as refusal:
            unread.append(refusal)
            if not isinstance(refusal, BadRow) or refusal.row not in rows[1:] or len(unread) > _MOST_BAD_ROWS:
                raise unread[0] from None
            rows.remove(refusal.row)
        else:
            assert isinstance(command, Add)
            return Haul([PreparedSheet(each.name, each.settings) for each in command.newcomers], list(map(str, unread)))
