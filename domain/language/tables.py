"""Reading a result table, typed or from a file. It knows no game."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from rollbook.domain.language.cells import Row, Warn, cell_value, header_of, naming, records, yes_or_no
from rollbook.domain.language.reader import Reader
from rollbook.domain.language.spans import Span, between, hundred, looks_like_span, read_span
from rollbook.domain.messages import short, tr
from rollbook.domain.patterns import lazy_pattern
from rollbook.domain.refusal import Refusal
from rollbook.domain.spelling import fold, nearly_spells
from rollbook.domain.table.mechanisms.tables import ResultRow, spanning_dice
from rollbook.domain.value import Value, replace

_TYPED_ROW = lazy_pattern(r"([^:]+):(.+?)(?::(yes|no|s[iìí]|bai|ez))?", re.IGNORECASE | re.DOTALL)
_STARTS_A_ROW = lazy_pattern(r"[<>=≤≥]*[+-]?[0-9][^:/\\]*:")
_DIE = lazy_pattern(r"(?<![\w+-])([0-9]{0,2})[dwкk]([0-9]{1,6}|%)( ?[+-] ?[0-9]{1,6})?(?![\w+-])")
_FROM = ("from", "min", "low", "desde", "da")
_TO = ("to", "max", "high", "hasta", "a")
_ROLL = ("roll", "range", "total", "die", "dice", "die roll", "dice roll", "tiro", "tirada", "dado")
_RESULT = ("result", "results", "risultato", "resultado", "emaitza")
_SUCCESS = ("success", "success?", "successo")


class PrintedTable(Value):
    rows: tuple[ResultRow, ...]
    """In the order given. Each runs up to the next higher start."""
    end: int | None = None
    """Where the highest row ends, if it says."""
    die: str | None = None
    """The dice that the header names, such as `d100` or `2d6`."""
    foot: int | None = None
    """1 where the lowest row is open below, as `3 or less` is."""

    @property
    def dice(self) -> str:
        """What to roll on it: the header's dice, or some that span the rows."""
        return self.die or spanning_dice([row.start for row in self.rows], self.foot, self.end)


class _Printed(Value):
    span: Span
    result: str
    success: bool | None
    row: Row | None = None


def read_result_table(reader: Reader[Any]) -> PrintedTable:
    """The rest of the line: one file, or rows."""
    words = [reader.take(tr("its rows or a file")) for _ in range(len(reader.words) or 1)]
    if len(words) == 1 and not _STARTS_A_ROW.match(words[0]):
        return table_in(reader.rows(words[0]), reader.warn)
    printed = []
    for word in words:
        found = _TYPED_ROW.fullmatch(word) or reader.misuse(tr("{word} is not a row", word=short(word)))
        printed.append(_Printed(read_span(found[1]), found[2], yes_or_no(found[3], "success") if found[3] else None))
    return _joined(printed, None, reader.warn, starts=True)


def table_in(rows: Sequence[Row], warn: Warn) -> PrintedTable:
    header = header_of(rows, lambda cell: cell == "from", _heads_numbers) or _supplied_header(rows, warn)
    headings = {fold(cell): cell.lower() for cell in header.cells if cell}
    key = _first(headings, _FROM) or next(headings[each] for each in headings if _heads_numbers(each))
    to, success = _first(headings, _TO), _first(headings, _SUCCESS)
    if to not in (None, "to") and (key == "from" or fold(key) not in _FROM):
        to = None  # `max` ends a row only beside `min`. Anywhere else it may mean anything.
    others = [heading for heading in headings.values() if heading not in (key, to, success)]
    with naming(header):
        result = _first(headings, _RESULT) or _result_column(others, warn)
        for heading in others:
            if not success and nearly_spells(heading[:40], ["success"]):
                raise Refusal(
                    tr("the heading {heading} nearly spells {close}. Mend it.", heading=short(heading), close="success")
                )
    printed = []
    for row, cells in records(rows, header):
        with naming(row):
            if result not in cells:
                raise Refusal(tr("it has nothing in a column called {heading}.", heading=short(result)))
            if key not in cells:
                raise Refusal(tr("it has nothing in a column called {heading}.", heading=short(key)))
            verdict = yes_or_no(cells[success], "success") if success and cells.get(success, "-") != "-" else None
            printed.append(_Printed(_span(cells, key, to), cells[result], verdict, row))
    return _joined(printed, _die(fold(key)), warn, starts=fold(key) in _FROM)


def _heads_numbers(cell: str) -> bool:
    return cell in _FROM or cell in _ROLL or (len(cell) < 20 and _DIE.search(cell) is not None and cell.count(" ") < 3)


def _first(headings: dict[str, str], names: Sequence[str]) -> str | None:
    return next((headings[name] for name in names if name in headings), None)


def _die(heading: str) -> str | None:
    found = _DIE.search(heading)
    if not found:
        return None
    faces = "100" if found[2] in ("%", "00") else found[2]
    return f"{found[1]}d{faces}{(found[3] or '').replace(' ', '')}"


def _supplied_header(rows: Sequence[Row], warn: Warn) -> Row:
    """A table of two columns, numbers then results, can do without a header that we know."""
    filled = [(row, [at for at, cell in enumerate(row.cells) if cell]) for row in rows]
    first = next((at for at, (row, places) in enumerate(filled) if looks_like_span(row.cells[places[0]])), None)
    if first is None or any(len(places) != 2 for _, places in filled[first:]):
        raise Refusal(tr("The file needs a header row, such as d100,result or from,to,result,success."))
    row, (numbers, results) = filled[first]
    if first:
        warn(tr("The table was read from row {row} on. What is above it was taken for a heading.", row=row.number))
    return Row(row.number - 1, tuple({numbers: "roll", results: "result"}.get(at, "") for at in range(results + 1)))


def _result_column(others: Sequence[str], warn: Warn) -> str:
    if not others:
        raise Refusal(tr("the table needs a column called result."))
    if len(others) > 1:
        warn(tr("No column is called result, so {heading} was read, and no other.", heading=short(others[0])))
    return others[0]


def _span(cells: dict[str, str], key: str, to: str | None) -> Span:
    if cells[key] == "99,00" and key != "from":  # Elsewhere, this is how a spreadsheet writes 99.
        return Span(cells[key], 99, 100)
    span = read_span(cells[key])
    if to is None or to not in cells or cell_value(cells[to]) in ("-", "--", "+", "∞"):
        return span
    last, text = read_span(cells[to]), f"{cells[key]}-{cells[to]}"
    if not span.single or not (last.single or last.end is None):
        raise Refusal(tr("with a column called {heading}, each cell holds one number.", heading=short(to)))
    return between(span.text, last.text, text) if last.single else Span(text, span.start, None)


def _joined(printed: list[_Printed], die: str | None, warn: Warn, *, starts: bool) -> PrintedTable:
    """With `starts`, a table of nothing but bare numbers gives where each row starts."""
    starts = starts and all(each.span.single or each.span.end is None for each in printed)
    spans = [each.span for each in printed]
    zeros = [at for at, span in enumerate(spans) if span.single and span.start == 0]
    if zeros and (top := _zero_as_top(spans, zeros[-1], starts, warn)):
        printed[zeros[-1]] = replace(printed[zeros[-1]], span=replace(spans[zeros[-1]], start=top, end=top))
    ordered = sorted(printed, key=lambda each: each.span.start)
    for lower, higher in pairwise(ordered):
        with naming(higher.row):
            _check_meet(lower.span, higher.span, starts, die)
    rows = tuple(ResultRow(each.span.start, each.result, each.success) for each in printed)
    lowest = ordered[0].span
    foot = 1 if not lowest.single and lowest.end == lowest.start > 1 else None
    return PrintedTable(rows, None if starts else ordered[-1].span.end, die, foot)


def _zero_as_top(spans: Sequence[Span], at: int, starts: bool, warn: Warn) -> int | None:
    """What a row of zeros stands for, where it is the top of the table and not its foot."""
    others = [span.start for span in (*spans[:at], *spans[at + 1 :])]
    top, last = hundred(spans[at].text), at == len(spans) - 1
    if not others or max(others) < 0:
        return None
    falling = len(others) > 1 and others == sorted(others, reverse=True)
    at_top = at == 0 if falling else last
    if top and at_top and max(others) < top:
        return top
    highest = max(span.end or 0 for span in spans)
    if at_top and not starts and highest in (9, 99, 999):
        return highest + 1
    if (at_top or top) and min(others) > 0 and (at_top or min(others) == 1):
        warn(tr("The row for {text} was read as 0. If it means 100, write 100.", text=spans[at].text))
    return None


def _check_meet(lower: Span, higher: Span, starts: bool, die: str | None) -> None:
    texts = {"lower": short(lower.text), "higher": short(higher.text)}
    if lower.start == higher.start:
        raise Refusal(tr("An earlier row also starts from {start}. Give each number one row.", start=lower.start))
    if starts:
        return
    if lower.end is None or lower.end >= higher.start:
        raise Refusal(tr("{lower} and {higher} overlap at {at}. Give each number one row.", at=higher.start, **texts))
    if die in ("d66", "1d66") and lower.end % 10 == 6 and higher.start == lower.end + 5:
        return
    if lower.end + 1 < higher.start:
        gap = str(lower.end + 1) if lower.end + 2 == higher.start else f"{lower.end + 1}-{higher.start - 1}"
        raise Refusal(tr("No row covers {gap}, between {lower} and {higher}. Close the gap.", gap=gap, **texts))
