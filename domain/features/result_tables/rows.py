"""Reading a result table, typed or from a file. It knows no game."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from rollbook.domain.features.result_tables.row_dice import dice_for, names_dice, weighted_spans
from rollbook.domain.features.result_tables.rules import spanning_dice
from rollbook.domain.features.result_tables.spans import Span, between, hundred, looks_like_span, read_span
from rollbook.domain.kernel.messages import listed, short, tr
from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, nearly_spells
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.syntax.cells import (
    REMARKS,
    Row,
    Warn,
    cell_value,
    check_computed,
    header_of,
    is_nothing,
    naming,
    plain_heading,
    records,
    yes_or_no,
)
from rollbook.domain.syntax.reader import Reader
from rollbook.domain.table.prepared import PreparedTable
from rollbook.domain.table.result_table import ResultRow

_TYPED_ROW = lazy_pattern(r"([^:]+):(.+?)(?::(yes|no|s[iìí]|bai|ez))?", re.IGNORECASE | re.DOTALL)
_STARTS_A_ROW = lazy_pattern(r"[<>=≤≥]*[+-]?[0-9][^:/\\]*:")
_PASTED_ROW = lazy_pattern(r"([0-9]+(?: ?[-–—] ?[0-9]+|\+)?)[.:)]? +(\S.*)")
_FROM = ("from", "min", "low", "desde", "da")
_TO = ("to", "max", "high", "hasta", "a")
_ROLL = (
    "roll",
    "range",
    "total",
    "die",
    "dice",
    "die roll",
    "dice roll",
    "tiro",
    "tirada",
    "dado",
    "dados",
    "dadi",
    "dadoa",
)
_WEIGHT = (
    *(
        "weight",
        "weights",
        "weighting",
        "chance",
        "chances",
        "odds",
        "probability",
        "likelihood",
        "frequency",
        "percent",
    ),
    *("count", "copies", "peso", "pesos", "pesi", "probabilidad", "probabilita", "frecuencia", "frequenza", "pisua"),
    *("probabilitatea", "maiztasuna"),
)
_RESULT = ("result", "results", "risultato", "risultati", "resultado", "resultados", "emaitza", "emaitzak")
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
    """The rest of the line: one file, a table of the library, or rows."""
    if prepared := reader.like(PreparedTable):
        return PrintedTable(prepared.rows, die=prepared.dice)
    words = [reader.take(tr("its rows or a file")) for _ in range(len(reader.words) or 1)]
    if len(words) == 1 and not _STARTS_A_ROW.match(words[0]):
        return table_in(reader.rows(words[0]), reader.warn)
    printed = []
    for word in words:
        found = _TYPED_ROW.fullmatch(word) or reader.misuse(tr("{word} is not a row", word=short(word)))
        printed.append(_Printed(read_span(found[1]), found[2], yes_or_no(found[3], "success") if found[3] else None))
    return _joined(printed, "", starts=True)


def table_in(rows: Sequence[Row], warn: Warn) -> PrintedTable:
    rows = _in_columns(rows)
    header = (
        header_of(rows, lambda cell: cell == "from", _heads_numbers)
        or header_of(rows, lambda cell: False, _heads_weights)
        or _supplied_header(rows)
    )
    header, rows = _in_one_run(header, rows)
    headings = {fold(cell): cell.lower() for cell in header.cells if cell}
    keys = [name for name in headings if _heads_numbers(name)] or [name for name in headings if _heads_weights(name)]
    key = _first(headings, _FROM) or headings[keys[0]]
    to, success = _first(headings, _TO), _first(headings, _SUCCESS)
    if to not in (None, "to") and (key == "from" or fold(key) not in _FROM):
        to = None  # `max` ends a row only beside `min`. Anywhere else it may mean anything.
    others = [cell for cell in header.cells if cell and cell.lower() not in (key, to, success)]
    with naming(header):
        results = _result_columns(others, warn)
        for heading in others:
            if not success and nearly_spells(heading[:40], ["success"]):
                raise Refusal(
                    tr(
                        "the heading {heading} nearly spells {close}. Mend it.",
                        heading=short(heading.lower()),
                        close="success",
                    )
                )
    body = records(rows, header)
    for row, cells in body:
        with naming(row):
            if key not in cells:
                raise Refusal(tr("it has nothing in a column called {heading}.", heading=short(key)))
    weights = None if _heads_numbers(fold(key)) else weighted_spans(key, [(row, cells[key]) for row, cells in body])
    printed = []
    for row, cells in body:
        with naming(row):
            verdict = yes_or_no(cells[success], "success") if success and cells.get(success, "-") != "-" else None
            if span := _span(cells, key, to) if weights is None else weights.get(row.number):
                printed.append(_Printed(span, _result(cells, results), verdict, row))
    return _joined(printed, fold(key), starts=fold(key) in _FROM)


def _in_columns(rows: Sequence[Row]) -> Sequence[Row]:
    """A list under `result` has even chances, and lines such as `1-3 coins` hold their own numbers."""
    if len(rows) < 2 or any(len(row.cells) > 1 for row in rows):
        return rows
    pasted = [_PASTED_ROW.fullmatch(row.cells[0]) for row in rows]
    if fold(rows[0].cells[0]) in _RESULT:
        return [Row(row.number, (str(at or "roll"), *row.cells)) for at, row in enumerate(rows)]
    if all(pasted[1:]):
        return [
            Row(row.number, found.groups() if found else tuple(row.cells[0].split(" ", 1)))
            for row, found in zip(rows, pasted, strict=True)
        ]
    return rows


def _in_one_run(header: Row, rows: Sequence[Row]) -> tuple[Row, Sequence[Row]]:
    """Books print a long table in halves, side by side."""
    first = next(filter(None, header.cells))
    lefts = [at for at, cell in enumerate(header.cells) if cell == first]
    parts = [slice(left, right) for left, right in pairwise([*lefts, None])]
    if len(parts) < 2 or len({tuple(filter(None, header.cells[part])) for part in parts}) > 1:
        return header, rows
    body = [row for row in rows if row.number > header.number]
    cut = [Row(row.number, row.cells[part]) for part in parts for row in body if any(row.cells[part])]
    return Row(header.number, header.cells[parts[0]]), cut


def _heads_numbers(cell: str) -> bool:
    return cell in _FROM or cell in _ROLL or names_dice(cell)


def _heads_weights(cell: str) -> bool:
    return cell == "%" or plain_heading(cell) in _WEIGHT


def _first(headings: dict[str, str], names: Sequence[str]) -> str | None:
    return next((headings[name] for name in names if name in headings), None)


def _supplied_header(rows: Sequence[Row]) -> Row:
    """A table of two columns, numbers then results, can do without a header that we know."""
    filled = [(row, [at for at, cell in enumerate(row.cells) if cell]) for row in rows]
    first = next((at for at, (row, places) in enumerate(filled) if _is_numbered(row.cells[places[0]], places)), None)
    if first is None or any(len(places) != 2 for _, places in filled[first:]):
        raise Refusal(tr("The file needs a header row, such as d100,result or from,to,result,success."))
    row, (numbers, results) = filled[first]
    return Row(row.number - 1, tuple({numbers: "roll", results: "result"}.get(at, "") for at in range(results + 1)))


def _is_numbered(cell: str, places: Sequence[int]) -> bool:
    """A slip such as `l-2` starts the table too, so that it is refused and not taken for a title."""
    return len(places) > 1 and bool(
        looks_like_span(cell) or (re.search("[0-9]", cell) and not re.search(r"[^\W\d]{3}", cell))
    )


def _result_columns(others: Sequence[str], warn: Warn) -> Sequence[str]:
    if not others:
        raise Refusal(tr("the table needs a column called result."))
    told = [each for each in others if plain_heading(each) not in REMARKS] or others
    named = [each for each in told if fold(each) in _RESULT][:1]
    if named and (rest := [short(each) for each in told if each not in named]):
        warn(tr("Only the column {heading} was read, and not {others}.", heading=named[0], others=listed(rest[:8])))
    return named or told


def _result(cells: dict[str, str], columns: Sequence[str]) -> str:
    """Several columns make one text, each under its heading."""
    texts = {heading: cells[heading.lower()] for heading in columns if heading.lower() in cells}
    if not texts:
        raise Refusal(tr("it has nothing in a column called {heading}.", heading=short(columns[0].lower())))
    check_computed(*texts.values())
    if len(columns) == 1:
        return texts[columns[0]]
    return "; ".join(f"{heading}: {text}" for heading, text in texts.items() if not is_nothing(text)) or "-"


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


def _joined(printed: list[_Printed], heading: str, *, starts: bool) -> PrintedTable:
    """With `starts`, a table of nothing but bare numbers gives where each row starts."""
    starts = starts and all(each.span.single or each.span.end is None for each in printed)
    spans = [each.span for each in printed]
    zeros = [at for at, span in enumerate(spans) if span.single and span.start == 0]
    if zeros and (top := _zero_as_top(spans, zeros[-1], starts)):
        printed[zeros[-1]] = replace(printed[zeros[-1]], span=replace(spans[zeros[-1]], start=top, end=top))
    ordered = sorted(printed, key=lambda each: each.span.start)
    for lower, higher in pairwise(ordered):
        with naming(higher.row):
            _check_meet(lower.span, higher.span, starts, heading)
    rows = tuple(ResultRow(each.span.start, each.result, each.success) for each in printed)
    lowest = ordered[0].span
    foot = 1 if not lowest.single and lowest.end == lowest.start > 1 else None
    die = dice_for(heading, lowest, ordered[-1].span)
    return PrintedTable(rows, None if starts else ordered[-1].span.end, die, foot)


def _zero_as_top(spans: Sequence[Span], at: int, starts: bool) -> int | None:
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
    if top and not starts and highest == top - 1 and min(others) == 1:
        return top
    if min(others) > 0 and ((at_top and starts) or (top and min(others) == 1)):
        raise Refusal(
            tr("The row for {text} could mean 0 or 100. Write 100, or put it first as 0.", text=spans[at].text)
        )
    return None


def _check_meet(lower: Span, higher: Span, starts: bool, heading: str) -> None:
    texts = {"lower": short(lower.text), "higher": short(higher.text)}
    if lower.start == higher.start:
        raise Refusal(tr("An earlier row also starts from {start}. Give each number one row.", start=lower.start))
    if starts:
        return
    if lower.end is None or lower.end >= higher.start:
        raise Refusal(tr("{lower} and {higher} overlap at {at}. Give each number one row.", at=higher.start, **texts))
    if "d66" in heading and lower.end % 10 == 6 and higher.start == lower.end + 5:
        return
    if lower.end + 1 < higher.start:
        gap = str(lower.end + 1) if lower.end + 2 == higher.start else f"{lower.end + 1}-{higher.start - 1}"
        raise Refusal(tr("No row covers {gap}, between {lower} and {higher}. Close the gap.", gap=gap, **texts))
