"""A program of its own, which reads a workbook from its input and writes the first filled sheet as JSON.

A few bytes of a workbook can make a library ask for gigabytes.
So this runs apart from the book, with its memory capped, and imports nothing of Rollbook's.
"""

import io
import json
import os
import re
import sys
import threading
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import product
from typing import Any, NamedTuple

MOST_MEMORY = 300_000_000
MOST_CELLS = 1_000_000
MOST_TEXT = 5_000_000
DAMAGED, TOO_LARGE = 10, 11
_NO_VALUE = "#VALUE!"


class Sheet(NamedTuple):
    name: str
    cells: dict[tuple[int, int], str]
    """Those that are filled, by row and column from 0."""
    merged: list[tuple[range, range]]


def _cap_memory() -> None:
    if sys.platform == "win32":
        import ctypes

        def peak() -> int:
            counters = (ctypes.c_size_t * 10)()
            ctypes.windll.psapi.GetProcessMemoryInfo(ctypes.c_void_p(-1), counters, ctypes.sizeof(counters))
            return int(counters[8 // ctypes.sizeof(ctypes.c_size_t)])  # PeakWorkingSetSize follows two DWORDs.

        _watch(peak)
    else:
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if sys.platform == "darwin":
            _watch(lambda: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
        else:
            with suppress(ValueError):  # A lower cap is already in force.
                resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))


def _watch(peak: Callable[[], int]) -> None:
    """For systems that do not enforce a resource limit."""

    def watch() -> None:
        while peak() < MOST_MEMORY:
            time.sleep(0.005)
        os._exit(TOO_LARGE)

    threading.Thread(target=watch, daemon=True).start()


def _text(value: Any, number_format: str = "") -> str:
    """A number as it is shown, but with all its decimals short of the noise of binary fractions."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value).removesuffix(" 00:00:00")
    is_percent = "%" in re.sub(r'"[^"]*"|[\\_*].', "", number_format)
    digits = f"{value * 100 if is_percent else value:z.9f}".rstrip("0").rstrip(".")
    return f"{digits}%" if is_percent else digits


def _xlsx_sheets(data: bytes) -> Iterator[Sheet]:
    sys.modules["numpy"] = None  # type: ignore[assignment]  # openpyxl would load it, and it alone breaks the cap.
    from openpyxl import load_workbook

    formulas = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
    for sheet in load_workbook(io.BytesIO(data), data_only=True, keep_links=False).worksheets:
        if sheet.sheet_state != "visible":
            continue
        cells = {}
        formulas[sheet.title].reset_dimensions()
        for row in formulas[sheet.title].iter_rows():
            for typed in (each for each in row if each.value is not None):
                cell = sheet.cell(typed.row, typed.column)
                if cell.value is not None:
                    cells[cell.row - 1, cell.column - 1] = _text(cell.value, cell.number_format)
                elif typed.data_type == "f" and cell.data_type == "n":
                    cells[cell.row - 1, cell.column - 1] = _NO_VALUE
        merged = [(range(at.min_row - 1, at.max_row), range(at.min_col - 1, at.max_col)) for at in sheet.merged_cells]
        yield Sheet(sheet.title, cells, merged)


def _xls_sheets(data: bytes) -> Iterator[Sheet]:
    import xlrd

    book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=sys.stderr)

    def shown(cell: Any) -> str:
        match cell.ctype:
            case xlrd.XL_CELL_DATE:
                return _text(xlrd.xldate_as_datetime(cell.value, book.datemode))
            case xlrd.XL_CELL_ERROR:
                return _NO_VALUE
        number_format = book.format_map.get(book.xf_list[cell.xf_index].format_key)
        value = bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value
        return _text(value, (number_format and number_format.format_str) or "")

    for sheet in book.sheets():
        if not sheet.visibility:
            rows = enumerate(sheet.get_rows())
            cells = {(y, x): shown(cell) for y, row in rows for x, cell in enumerate(row) if cell.value != ""}
            merged = [(range(top, foot), range(left, right)) for top, foot, left, right in sheet.merged_cells]
            yield Sheet(sheet.name, cells, merged)


def _ods_sheets(data: bytes) -> Iterator[Sheet]:
    from odfdo import Document

    def count(element: Any, what: str) -> int:
        return int(element.get_attribute_string(f"table:number-{what}") or 1)

    def shown(cell: Any) -> str:
        if cell.type in ("float", "currency", "percentage"):
            return _text(float(cell.value), "%" if cell.type == "percentage" else "")
        if cell.type in ("date", "boolean"):
            return _text(cell.value)
        lines = [each.inner_text for each in cell.children if each.tag == "text:p"]
        return "\n".join(lines) if lines or not cell.formula else _NO_VALUE

    document = Document(io.BytesIO(data))
    if document.get_type() not in ("spreadsheet", "spreadsheet-template"):
        raise ValueError
    for at, table in enumerate(document.body.tables):
        if not document.get_table_displayed(at):
            continue
        sheet, y = Sheet(table.name or "", {}, []), 0
        for row in table.get_elements("descendant::table:table-row"):
            x, down = 0, count(row, "rows-repeated")
            for cell in row.children:
                across = count(cell, "columns-repeated")
                if cell.tag == "table:table-cell" and (text := shown(cell)):
                    _check_extent(y + down, x + across)
                    sheet.cells.update(dict.fromkeys(product(range(y, y + down), range(x, x + across)), text))
                    spans = range(y, y + count(cell, "rows-spanned")), range(x, x + count(cell, "columns-spanned"))
                    sheet.merged.extend([spans] if len(spans[0]) * len(spans[1]) > 1 else [])
                x += across
            y += down
        yield sheet


def _check_extent(rows: int, columns: int) -> None:
    if rows * columns > MOST_CELLS:
        raise MemoryError


def _rows(sheet: Sheet) -> list[list[str]]:
    """A merged cell fills its rows. It fills further columns only below their headings, so a title is one cell."""
    cells = dict(sheet.cells)
    tops = {x: y for y, x in sorted(cells, reverse=True)}
    for rows, columns in sheet.merged:
        if text := sheet.cells.get((rows.start, columns.start)):
            _check_extent(len(rows), len(columns))
            headed = [x for x in columns if x == columns.start or tops.get(x, rows.start) < rows.start]
            cells.update(dict.fromkeys(product(rows, headed), text))
    height, width = (max(places) + 1 for places in zip(*cells, strict=True))
    _check_extent(height, width)
    if sum(map(len, cells.values())) > MOST_TEXT:
        raise MemoryError
    return [[cells.get((y, x), "") for x in range(width)] for y in range(height)]


def _first_sheet(data: bytes) -> dict[str, object]:
    if not data.startswith(b"PK"):
        sheets = _xls_sheets(data)
    elif "content.xml" in zipfile.ZipFile(io.BytesIO(data)).namelist():
        sheets = _ods_sheets(data)
    else:
        sheets = _xlsx_sheets(data)
    filled = [sheet for sheet in sheets if sheet.cells] or [Sheet("", {(0, 0): ""}, [])]
    widths = [len({x for _, x in sheet.cells}) for sheet in filled]
    return {"sheet": filled[0].name, "rows": _rows(filled[0]), "widths": widths}


def main() -> int:
    _cap_memory()
    try:
        sys.stdout.buffer.write(json.dumps(_first_sheet(sys.stdin.buffer.read())).encode())
    except MemoryError:
        return TOO_LARGE
    except Exception:
        return DAMAGED
    return 0


if __name__ == "__main__":
    sys.exit(main())
