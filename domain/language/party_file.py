"""Reading characters from a spreadsheet's rows."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from rollbook.domain.games.protocol import AnyGame
from rollbook.domain.language.cells import Row, Warn, cell_value, header_of, is_yes_or_no, naming, records, yes_or_no
from rollbook.domain.language.reader import Reader
from rollbook.domain.language.settings import plain_setting, read_name, read_setting, read_settings
from rollbook.domain.language.sheet_words import in_english, setting_for
from rollbook.domain.messages import alternatives, listed, short, tr, trn
from rollbook.domain.numbers import WHOLE
from rollbook.domain.patterns import lazy_pattern
from rollbook.domain.refusal import Refusal
from rollbook.domain.spelling import fold
from rollbook.domain.table.commands import Newcomer, Setting
from rollbook.domain.table.mechanisms.counters import counter_in
from rollbook.domain.table.names import check_stat_name, spells_a_stat
from rollbook.domain.table.validity import check_newcomer_count
from rollbook.domain.value import replace

_NAME_COLUMNS = ("name", "character", "nombre", "izena", "nome")
_NAME_WORDS = {
    *_NAME_COLUMNS,
    *map(fold, ("names", "pc", "personaje", "personaggio", "personnage", "nom", "имя", "imię", "jméno", "név", "名前")),
    *("pertsonaia", "pertsonaiaren", "pj", "pg"),
}
_PLAYER_WORDS = {"player", "jugador", "giocatore", "joueur", "jokalaria", "jokalariaren"}
_REMARK_COLUMNS = (
    "player",
    "note",
    "notes",
    "remarks",
    "comment",
    "comments",
    "description",
    "jokalaria",
    "deskribapena",
    "oharrak",
)
_NPC_COLUMNS = ("npc", "pej")
_MAYBE_NPC_COLUMNS = ("pnj", "png")
"""Spanish and Italian, where the cells say yes or no. The second could as well hold pictures."""
_NOTHING = ("-", "--", "n/a")
_ADORNED = lazy_pattern(r"([+-]?[0-9]+) ?(?:%|\([^()]*\))")
_THOUSANDS = lazy_pattern(r"[+-]?[0-9]{1,3}[.,][0-9]{3}")
_MOST_NAMED = 8

Records = Sequence[tuple[Row, dict[str, str]]]
ReadCell = Callable[[str, str], Setting]


def newcomers_in(reader: Reader[Any], rows: Sequence[Row], game: AnyGame, npc: bool, new: bool) -> list[Newcomer]:
    header = header_of(rows, lambda cell: cell in _NAME_COLUMNS, _heads_names)
    if header is None:
        raise Refusal(
            tr("The file needs a header row with a column called {headings}.", headings=alternatives(_NAME_COLUMNS))
        )
    body: Records = records(rows, header)
    headings = [cell.lower() for cell in header.cells if cell]
    name_columns = [each for each in _NAME_COLUMNS if each in headings] or [
        min((each for each in headings if _heads_names(fold(each))), key=_rank_as_names)
    ]
    npc_columns = [*_NPC_COLUMNS, *(each for each in _MAYBE_NPC_COLUMNS if _holds_yes_or_no(body, each))]
    found = _named(body, name_columns, npc_columns, npc)
    typed = [heading for heading in headings if heading not in (*_REMARK_COLUMNS, *npc_columns)]
    stats = dict.fromkeys(name for heading in typed for name in (heading, setting_for(game, reader.table, heading)))
    body = _in_english(reader, game, body, new)
    columns = {heading: [(row, cells[heading]) for row, cells in body if heading in cells] for heading in stats}
    read = partial(_setting if reader.table.rules_version >= 2 else plain_setting, game)
    with naming(header):
        names = _stat_names(columns, game, read, reader.warn, new)
    settings = _settings(columns, names, game, read, reader.warn)
    return [replace(each, settings=tuple(settings[row.number])) for (row, _), each in zip(body, found, strict=True)]


def _holds_yes_or_no(body: Records, heading: str) -> bool:
    filled = [text for _, cells in body if (text := cell_value(cells.get(heading, "-"))) not in _NOTHING]
    return all(is_yes_or_no(text) and not text.isdigit() for text in filled)


def _in_english(reader: Reader[Any], game: AnyGame, body: Records, new: bool) -> Records:
    """Words under a heading that is not for a sheet are left to be passed over, as any other words are."""
    own, found = game.language.own_words, []
    doubts: list[str] = []
    for row, cells in body:
        pairs = {
            heading: text
            for heading, cell in cells.items()
            if (twin := own.sheet.twin(heading))
            and fold(text := cell_value(cell)) not in _NOTHING
            and (twin not in own.not_on_a_sheet or _may_be_value(game, partial(plain_setting, game), heading, text))
        }
        english = {heading: cell for heading, cell in cells.items() if heading not in pairs}
        with naming(row):
            for name, text in in_english(game, reader.table, None, pairs.items(), doubts.append, new):
                check_stat_name(name, english)
                english[name] = text
        found.append((row, english))
    for doubt in dict.fromkeys(doubts):
        reader.warn(doubt)
    return found


def _heads_names(cell: str) -> bool:
    words = re.findall(r"\w+", cell[:80])
    return len(words) <= 4 and not _NAME_WORDS.isdisjoint(words)


def _rank_as_names(heading: str) -> tuple[bool, bool, bool]:
    """`Character name` comes before `Pet name` and `Character class`, and `Player name` last."""
    words = set(re.findall(r"\w+", fold(heading)))
    return not _PLAYER_WORDS.isdisjoint(words), "name" not in words, words.isdisjoint(("character", "pc"))


def _named(body: Records, name_columns: Sequence[str], npc_columns: Sequence[str], npc: bool) -> list[Newcomer]:
    """Takes each row's name out of its cells."""
    found: dict[str, Newcomer] = {}
    for row, cells in body:
        with naming(row):
            column = next((column for column in name_columns if column in cells), None)
            if column is None:
                raise Refusal(tr("it has stats but no name."))
            name = read_name(cells.pop(column).replace("’", "'"))
            if fold(name).rstrip(":") in ("total", "totals"):
                raise Refusal(tr("it looks like a row of totals. Remove it, or add that character on a line."))
            if fold(name) in found:
                raise Refusal(tr("{name} is in the file twice.", name=name))
            said = next((each for each in npc_columns if cell_value(cells.get(each, "-")) not in _NOTHING), None)
            is_npc = yes_or_no(cells[said], said) if said else npc
            found[fold(name)] = Newcomer(0, name, is_npc, ())
        check_newcomer_count(len(found))
    return list(found.values())


def _stat_names(
    columns: dict[str, list[tuple[Row, str]]], game: AnyGame, read: ReadCell, warn: Warn, new: bool
) -> dict[str, str]:
    """The stat that each column sets, for those that set one."""
    kept, passed = [], []
    for heading, cells in columns.items():
        texts = [text for _, text in cells if fold(cell_value(text)) not in _NOTHING]
        if spells_a_stat(heading) and any(_may_be_value(game, read, heading, text) for text in texts):
            kept.append(heading)
        elif texts:
            passed.append(short(heading))
    if passed:
        warn(
            trn(
                "The column {headings} was passed over: a stat needs a plain heading and whole numbers.",
                "The columns {headings} were passed over: a stat needs a plain heading and whole numbers.",
                len(passed),
                headings=_some(passed),
            )
        )
    settings = read_settings([(heading, "0") for heading in kept], game, warn, {}, new)
    return {heading: setting.name for heading, setting in zip(kept, settings, strict=True)}


def _may_be_value(game: AnyGame, read: ReadCell, heading: str, text: str) -> bool:
    if _ADORNED.fullmatch(cell_value(text)) or _THOUSANDS.fullmatch(text):
        return True
    if _is_own(game, fold(heading)) and re.search("[0-9]", text):
        return True
    try:
        read(fold(heading), cell_value(text))
    except Refusal:
        return False
    return True


def _is_own(game: AnyGame, name: str) -> bool:
    return name in game.rules.stats or name in game.rules.settings


def _setting(game: AnyGame, name: str, text: str) -> Setting:
    """A cell such as `12/3` or `@ana` is more likely a date or an address than a counter or a saved roll."""
    setting = read_setting(game, name, text, lambda doubt: None)
    if isinstance(setting.value, int) or name in game.rules.settings:
        return setting
    numbers = counter_in(setting.value)
    if (numbers and not 0 <= numbers[0] <= numbers[1]) or re.fullmatch(r"@\w+", text):
        return plain_setting(game, name, text)
    return setting


def _settings(
    columns: dict[str, list[tuple[Row, str]]], names: dict[str, str], game: AnyGame, read: ReadCell, warn: Warn
) -> dict[int, list[Setting]]:
    """By row number. A game's own stat is never left out, since its rules would then read 0."""
    found: dict[int, list[Setting]] = defaultdict(list)
    trimmed, passed = [], []
    for heading, name in names.items():
        for row, cell in columns[heading]:
            text = cell_value(cell)
            if text.lower() in _NOTHING:
                continue
            if adorned := _ADORNED.fullmatch(text):
                text = adorned[1]
                trimmed.append(tr("{cell} as {number}", cell=short(cell), number=short(text)))
            try:
                found[row.number].append(read(name, text))
            except Refusal:
                if _is_own(game, name) or _THOUSANDS.fullmatch(text) or WHOLE.fullmatch(text):
                    with naming(row):
                        raise
                passed.append(tr("{stat} {cell} in row {row}", stat=name, cell=short(cell), row=row.number))
    if trimmed:
        warn(tr("Only the number was read: {cells}.", cells=_some(list(dict.fromkeys(trimmed)))))
    if passed:
        warn(tr("What is not a whole number was passed over: {cells}.", cells=_some(passed)))
    return found


def _some(items: Sequence[str]) -> str:
    if len(items) <= _MOST_NAMED:
        return listed(items)
    return listed([*items[:_MOST_NAMED], tr("{count:,} more", count=len(items) - _MOST_NAMED)])
