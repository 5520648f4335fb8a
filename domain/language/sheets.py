"""Reading `add` and `set`, from a line or from a spreadsheet's rows."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rollbook.domain.games.protocol import AnyGame
from rollbook.domain.language.cells import Row, cell_value, naming, records, yes_or_no
from rollbook.domain.language.reader import Reader, spread_range
from rollbook.domain.messages import short, tr
from rollbook.domain.numbers import WHOLE, whole
from rollbook.domain.refusal import Refusal
from rollbook.domain.spelling import fold, match, nearly_spells
from rollbook.domain.table.commands import Change, Newcomer, Set, Setting
from rollbook.domain.table.names import LONGEST_NAME as LONGEST_NAME
from rollbook.domain.table.names import STAT_NAME as STAT_NAME
from rollbook.domain.table.names import check_name, check_stat_name, spells_a_stat, tidy_name
from rollbook.domain.table.state import Stat
from rollbook.domain.table.validity import check_newcomer_count

_SETTING = re.compile(rf"({STAT_NAME})=(.*)", re.DOTALL)
_SLIP = re.compile(r"-?npc|-new|-file|=[+-]?[0-9]*|\w+[:+=][+-]?[0-9]+", re.IGNORECASE)
_NAME_COLUMNS = ("name", "character", "nombre", "izena", "nome")
_REMARK_COLUMNS = ("player", "note", "notes", "remarks", "comment", "comments", "description")


def read_name(text: str) -> str:
    name = tidy_name(text)
    check_name(name)
    return name


def read_newcomers(reader: Reader[Any], game: AnyGame) -> list[Newcomer]:
    """The characters of an `add`, still without ids."""
    npc, new, path = reader.flag("--npc"), reader.flag("--new"), reader.option("--file")
    if path is not None:
        found = _from_rows(reader.load(path), game, npc, new)
    else:
        names: list[str] = []
        pairs: list[tuple[str, str]] = []
        while reader or not names:
            quoted = bool(reader) and reader.words[0].quoted
            word = reader.take(tr("a name"))
            if setting := _SETTING.fullmatch(word):
                pairs.append((setting[1], setting[2]))
            elif pairs or (not quoted and _SLIP.fullmatch(word)):
                reader.misuse(
                    tr("{word} is not a stat or an option, and does not look meant as a name", word=short(word))
                )
            elif quoted:
                names.append(word)
            else:
                parts = word.split(",") if re.fullmatch(r"[\w,'.-]+", word) else [word]
                names += [name for part in parts if part for name in spread_range(part) or [part]]
        settings = _settings(pairs, game, {}, new)
        found = [Newcomer(0, read_name(name), npc, settings) for name in names]
    check_newcomer_count(len(found))
    return found


def read_set(reader: Reader[Any], game: AnyGame) -> Set:
    new = reader.flag("--new")
    who = reader.several(stop=lambda word: "=" in word or WHOLE.fullmatch(word))
    pairs: list[tuple[str, str]] = []
    while reader or not pairs:
        setting = _SETTING.fullmatch(reader.take(tr("a stat"))) or reader.misuse(tr("A stat is typed as STAT=N"))
        if relative := re.match(r"\+([0-9]{1,9})", setting[2]):
            stats = reader.table.character(who[0]).stats
            now = reader.table.character(who[0]).number(_stat_key(setting[1], game, stats) or "")
            raise Refusal(_set_or_raise(short(setting[0]), setting[1], relative[1], now))
        pairs.append((setting[1], setting[2]))
    return Set(tuple(Change(each, _settings(pairs, game, reader.table.sheet(each).stats, new)) for each in who))


def _set_or_raise(typed: str, stat: str, digits: str, now: int) -> str:
    plain = f"{stat}={digits}"
    if not now:
        return tr("{typed} could set it or raise it. Type {plain} to set it.", typed=typed, plain=plain)
    return tr(
        "{typed} could set it or raise it. Type {plain} to set it, or {raised} to raise it.",
        typed=typed,
        plain=plain,
        raised=f"{stat}={now + int(digits)}",
    )


def _own(game: AnyGame) -> dict[str, str]:
    return {**game.rules.stats, **{name: name for name in game.rules.settings}}


def _stat_key(word: str, game: AnyGame, sheet: Mapping[str, Stat]) -> str | None:
    if fold(word) in game.rules.settings:
        return fold(word)
    return match(word, {**game.rules.stats, **{key: key for key in sheet if key not in game.rules.settings}})


def _stat_name(word: str, game: AnyGame, sheet: Mapping[str, Stat], new: bool) -> str:
    own = _own(game)
    if key := own.get(fold(word), fold(word)) if new else _stat_key(word, game, sheet):
        return sheet[key].name if key in sheet else key if key in own else word
    if close := nearly_spells(word, own):
        raise Refusal(
            tr(
                "{word} nearly spells {close}. Type {close}, or add --new if it is another stat.",
                word=short(word),
                close=close,
            )
        )
    return word


def _settings(
    pairs: Iterable[tuple[str, str]], game: AnyGame, sheet: Mapping[str, Stat], new: bool
) -> tuple[Setting, ...]:
    settings: dict[str, Setting] = {}
    for word, text in pairs:
        name = _stat_name(word.strip(), game, sheet, new)
        check_stat_name(name, settings)
        settings[fold(name)] = game.language.read_setting(name, text) or Setting(name, whole(text, name))
    return tuple(settings.values())


def _from_rows(rows: Sequence[Row], game: AnyGame, npc: bool, new: bool) -> list[Newcomer]:
    found: dict[str, Newcomer] = {}
    for row, cells in records(rows, _NAME_COLUMNS):
        with naming(row):
            column = next((column for column in _NAME_COLUMNS if column in cells), None)
            if column is None:
                raise Refusal(tr("it has stats but no name."))
            name = read_name(cells.pop(column).replace("’", "'"))
            if fold(name) in ("total", "totals"):
                raise Refusal(tr("it looks like a row of totals. Remove it, or add that character on a line."))
            cells = {heading: cell for heading, cell in cells.items() if heading not in _REMARK_COLUMNS}
            if fold(name) in found:
                raise Refusal(tr("{name} is in the file twice.", name=name))
            is_npc = yes_or_no(cells.pop("npc"), "npc") if "npc" in cells else npc
            for heading in cells:
                if not spells_a_stat(heading):
                    raise Refusal(tr("the heading {heading} cannot be a stat's name.", heading=short(heading)))
            pairs = [(heading, cell_value(cell)) for heading, cell in cells.items()]
            found[fold(name)] = Newcomer(0, name, is_npc, _settings(pairs, game, {}, new))
    return list(found.values())
