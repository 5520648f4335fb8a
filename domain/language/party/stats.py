"""Reading characters from a spreadsheet's rows."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from rollbook.domain.kernel.messages import listed, short, tr, trn
from rollbook.domain.kernel.numbers import WHOLE
from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import replace
from rollbook.domain.language.party.ability_scores import as_modifiers
from rollbook.domain.language.party.headings import MODIFIER, SCORE, health_columns, stat_words
from rollbook.domain.language.party.names import party_header, take_newcomers
from rollbook.domain.language.settings import plain_setting, read_setting, read_settings, stat_key
from rollbook.domain.language.sheet_words import in_english, is_a_stat, setting_for
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.syntax.cells import (
    REMARKS,
    Records,
    Row,
    Warn,
    cell_value,
    check_computed,
    is_nothing,
    naming,
    plain_heading,
    records,
    words_of,
)
from rollbook.domain.syntax.reader import Reader
from rollbook.domain.table.commands import Newcomer, Setting
from rollbook.domain.table.names import check_stat_name
from rollbook.domain.table.sheet import counter_in, health_stat
from rollbook.domain.table.versions import ACTIONS_SINCE, RICH_SHEETS_SINCE

_NOT_FOR_A_SHEET = (*REMARKS, "description", "descripcion", "descrizione", "deskribapena", "")
_RATINGS = ("cr", "challenge", "challenge rating", "vd", "desafio", "gs", "sfida")
"""A monster's `1/4` is a fraction there, which is no counter and which no stat can hold."""
_PERCENT = lazy_pattern(r"([+-]?[0-9]+(?:[.,]0+)?) ?%")
_ADORNED = lazy_pattern(r"([+-]?[0-9]+) ?(?:\([^()]*\)|(?:ft|feet|m|lbs?|kg|gp|xp|hp)\.?)")
_THOUSANDS = lazy_pattern(r"[+-]?[0-9]{1,3}(?:[.,][0-9]{3})+")
_MOST_NAMED = 8

Columns = dict[str, list[tuple[Row, str]]]
ReadCell = Callable[[str, str], Setting]


def newcomers_in(reader: Reader[Any], rows: Sequence[Row], game: AnyGame, npc: bool, new: bool) -> list[Newcomer]:
    header = party_header(rows)
    body = records(rows, header)
    found = take_newcomers(header, body, npc)
    health = health_stat(reader.table) or "hp"
    headings = [cell.lower() for cell in header.cells if plain_heading(cell) not in _NOT_FOR_A_SHEET]
    headings = [each for each in headings if any(each in cells for _, cells in body)]
    if reader.table.rules_version >= RICH_SHEETS_SINCE and (pair := health_columns(headings, health)):
        _join_health(body, *pair)
        headings.remove(pair[1])
    words = stat_words(headings, game, health, lambda word: _is_own(game, fold(word)) or is_a_stat(reader.table, word))
    _check_upright(found, words.values(), game, health)
    body = [(row, {word: cells[each] for each, word in words.items() if each in cells}) for row, cells in body]
    _read_scores(body, words, game)
    stats = dict.fromkeys(name for word in words.values() for name in (word, setting_for(game, reader.table, word)))
    body = _in_english(reader, game, body, new)
    columns = {
        stat: [(row, cells[stat]) for row, cells in body if not is_nothing(cells.get(stat, ""))] for stat in stats
    }
    read = partial(_setting, game, reader.table.rules_version)
    for row, cells in body:
        with naming(row):
            check_computed(*cells.values())
    with naming(header):
        if len(set(words.values())) < len(words):
            raise Refusal(tr("{stat} is given twice.", stat=short(Counter(words.values()).most_common(1)[0][0])))
        names = _stat_names(columns, game, health, read, reader.warn, new)
    settings = _settings(columns, names, read, reader.warn)
    return [replace(each, settings=tuple(settings[row.number])) for (row, _), each in zip(body, found, strict=True)]


def _join_health(body: Records, now: str, full: str) -> None:
    for _, cells in body:
        if given := [cell_value(cells[each]) for each in (now, full) if not is_nothing(cells.get(each, ""))]:
            cells[now] = "/".join(given)


def _check_upright(found: Sequence[Newcomer], headings: Iterable[str], game: AnyGame, health: str) -> None:
    """A sheet with a character in each column would make characters of its stats."""
    known = {health, "hp", "hit points", "ac", "armor class", "level", *game.rules.stats}
    taken = [each.name for each in found if fold(each.name) in known]
    if known.isdisjoint(map(fold, headings)) and (len(taken) > 1 or health in map(fold, taken)):
        raise Refusal(
            tr(
                "The names include {stats}, so the sheet seems to be on its side. Give each character a row.",
                stats=_some(taken),
            )
        )


def _read_scores(body: Records, words: dict[str, str], game: AnyGame) -> None:
    headings = {
        word: words_of(heading)
        for heading, word in words.items()
        if stat_key(word, game, {}) in game.rules.abilities and not words_of(heading) & MODIFIER
    }
    places = [(row, cells, word) for row, cells in body for word in headings if word in cells]
    modifiers = as_modifiers(
        [(row, cells[word]) for row, cells, word in places], any(SCORE & each for each in headings.values())
    )
    for _, cells, word in places:
        cells[word] = modifiers.get(cells[word], cells[word])


def _in_english(reader: Reader[Any], game: AnyGame, body: Records, new: bool) -> Records:
    """Words under a heading that is not for a sheet are left to be passed over, as any other words are."""
    own, found = game.language.own_words, []
    doubts: list[str] = []
    for row, cells in body:
        pairs = {
            heading: text
            for heading, cell in cells.items()
            if (meant := own.sheet.english(heading))
            and not is_nothing(text := cell_value(cell))
            and (meant not in own.not_on_a_sheet or _may_be_value(game, partial(plain_setting, game), heading, text))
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


def _stat_names(columns: Columns, game: AnyGame, health: str, read: ReadCell, warn: Warn, new: bool) -> dict[str, str]:
    """The stat that each column sets, for those that set one."""
    kept, passed = [], []
    for heading, cells in columns.items():
        is_health = heading == health and any(re.search("[0-9]", text) for _, text in cells)
        if is_health or any(_may_be_value(game, read, heading, text) for _, text in cells):
            kept.append(heading)
        elif cells:
            passed.append(short(heading))
    if passed:
        warn(
            trn(
                "The column {headings} was passed over, since it has no whole numbers.",
                "The columns {headings} were passed over, since they have no whole numbers.",
                len(passed),
                headings=_some(passed),
            )
        )
    settings = read_settings([(heading, "0") for heading in kept], game, warn, {}, new)
    return {heading: setting.name for heading, setting in zip(kept, settings, strict=True)}


def _may_be_value(game: AnyGame, read: ReadCell, heading: str, text: str) -> bool:
    if any(form.fullmatch(cell_value(text)) for form in (WHOLE, _PERCENT, _ADORNED, _THOUSANDS)):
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


def _setting(game: AnyGame, version: int, name: str, text: str) -> Setting:
    """A cell such as `12/3` or `@ana` is more likely a date or an address than a counter or a saved roll."""
    is_prose = game.sheet_entry(name, "", text) and (version < ACTIONS_SINCE or _is_prose(game, text))
    if version < RICH_SHEETS_SINCE or is_prose:
        return plain_setting(game, name, text)
    setting = read_setting(game, name, text)
    if isinstance(setting.value, int) or name in game.rules.settings:
        return setting
    numbers = counter_in(setting.value)
    if (numbers and not 0 <= numbers[0] <= numbers[1]) or re.fullmatch(r"@\w+", text):
        return plain_setting(game, name, text)
    return setting


def _is_prose(game: AnyGame, text: str) -> bool:
    """A remark may have a `;` in it, or begin with `attack`. An action begins with a step, and has a number."""
    is_only_by_its_text = game.sheet_entry("", "", text) is not None
    first = fold(text).partition(";")[0]
    return is_only_by_its_text and not (game.sheet_entry("", "", first) and re.search("[0-9@]", text))


def _settings(columns: Columns, names: dict[str, str], read: ReadCell, warn: Warn) -> dict[int, list[Setting]]:
    """By row number."""
    found: dict[int, list[Setting]] = defaultdict(list)
    trimmed, passed = [], []
    for heading, name in names.items():
        for row, cell in columns[heading]:
            text = cell_value(cell)
            if percent := _PERCENT.fullmatch(text):
                text = cell_value(percent[1])
            elif adorned := _ADORNED.fullmatch(text):
                text = adorned[1]
                trimmed.append(tr("{cell} as {number}", cell=short(cell), number=short(text)))
            if fold(name) in _RATINGS and not WHOLE.fullmatch(text):
                passed.append(tr("{stat} {cell} in row {row}", stat=name, cell=short(cell), row=row.number))
                continue
            with naming(row):
                try:
                    found[row.number].append(read(name, text))
                except Refusal as refusal:
                    advice = tr("Mend the cell, or head its column notes to leave it out.")
                    raise Refusal(f"{refusal} {advice}") from None
    if trimmed:
        warn(tr("Only the number was read: {cells}.", cells=_some(list(dict.fromkeys(trimmed)))))
    if passed:
        warn(tr("What is not a whole number was passed over: {cells}.", cells=_some(passed)))
    return found


def _some(items: Sequence[str]) -> str:
    if len(items) <= _MOST_NAMED:
        return listed(items)
    return listed([*items[:_MOST_NAMED], tr("{count:,} more", count=len(items) - _MOST_NAMED)])
