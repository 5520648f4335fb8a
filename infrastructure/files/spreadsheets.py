"""The rows of a CSV file, a Markdown file or a workbook, whatever saved it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.syntax.cells import Row, Warn
from rollbook.domain.syntax.line import printable
from rollbook.infrastructure.files.reading import WORKBOOK_MARKS, decode_text

MOST_ROWS = 20_000
MOST_COLUMNS = 500
MOST_CELLS = 100_000
_MOST_WITH_BLANKS = 1_000_000
_DELIMITERS = ",;\t|"
_SEPARATOR_HINT = re.compile(r'"?sep=(.)"?[,;\t]*(?=\r|\n)', re.IGNORECASE)
_CURLY_CELL = re.compile(r'(^|[,;\t]) *[“„]([^“„”"\r\n]*)[”“] *(?=[,;\t]|\r?$)', re.MULTILINE)
_MARKDOWN = re.compile(
    r"^[ >]*+(?=[^|\n]*+\|)[ :|]*+-[ :|-]*+$|\A\s*+(?:#.*+\s*+)?(?:[-*]|1[.)]) .*+\s*+(?:[-*]|[12][.)]) ", re.M
)
"""The rule under a table's header, or a text that starts with a list."""
_MARKUP = re.compile(r'\s*(?:<(?:!doctype|html|table|\?xml)|[\[{]\s*[{"])', re.IGNORECASE)


def rows_in(data: bytes, name: str, encoding: str | None, warn: Warn) -> list[Row]:
    if data.startswith(WORKBOOK_MARKS):
        from rollbook.infrastructure.files.workbooks import workbook_cells

        return _filled(enumerate(workbook_cells(data, name, warn), 1), name)
    text = re.sub("\r\n?", "\n", decode_text(data, name, encoding, warn))
    if _MARKUP.match(text):
        raise Refusal(tr("{file} is a web page, XML or JSON. Save the sheet as CSV.", file=name))
    if name.lower().endswith((".md", ".markdown")) or _MARKDOWN.search(text):
        from rollbook.infrastructure.files.markdown import markdown_cells

        if cells := markdown_cells(text, name):
            return _filled(cells, name)
    return _filled(_csv_cells(text, name), name)


def _csv_cells(text: str, name: str) -> Iterator[tuple[int, list[str]]]:
    hint = _SEPARATOR_HINT.match(text)
    text = (text[hint.end() :] if hint else text).rstrip(",;\t\r\n ") + "\n"
    delimiter = hint[1] if hint else max(_DELIMITERS, key=lambda each: _evenness(text[:20_000], each))
    if text.count(delimiter) > _MOST_WITH_BLANKS or text.count("\n") > _MOST_WITH_BLANKS // 5:
        raise _too_large(name)
    if delimiter in '"\r\n ':
        raise Refusal(tr("The sep= line of {file} names no separator that Rollbook reads. Remove it.", file=name))
    if "“" in text or "„" in text:
        text = _CURLY_CELL.sub(r'\1"\2"', text)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    start, unbalanced = 1, text.count('"') % 2
    try:
        for cells in reader:
            if unbalanced and any("\n" in cell for cell in cells):
                raise Refusal(tr("a quote is opened and never closed."))
            yield start, cells
            start = reader.line_num + 1
    except (csv.Error, Refusal) as error:
        raise _in_row(start, name, error) from None


def _filled(lines: Iterable[tuple[int, list[str]]], name: str) -> list[Row]:
    """The rows that hold something, each cut after its last filled cell."""
    rows: list[Row] = []
    count = 0
    for number, cells in lines:
        while cells and not cells[-1].strip():
            cells.pop()
        if not cells:
            continue
        count += len(cells)
        if len(rows) >= MOST_ROWS or len(cells) > MOST_COLUMNS or count > MOST_CELLS:
            raise _too_large(name)
        try:
            tidy = tuple(" ".join(printable(cell).split()) for cell in cells)
        except Refusal as error:
            raise _in_row(number, name, error) from None
        is_comment = len(tidy) == 1 and tidy[0].startswith(("# ", "## ", "```"))
        if not is_comment and not _is_rule(tidy):
            rows.append(Row(number, tidy))
    return rows


def _is_rule(cells: tuple[str, ...]) -> bool:
    line = "".join(cells)
    return not line.strip("-=:+| ") and line.count("-") + line.count("=") > 2


def _in_row(number: int, name: str, error: Exception) -> Refusal:
    return Refusal(tr("Row {row} of {file}: {problem}", row=number, file=name, problem=error))


def _too_large(name: str) -> Refusal:
    return Refusal(
        tr(
            "{file} is over {rows:,} rows, {columns} columns or {cells:,} cells, which is more than Rollbook reads. "
            "Split it.",
            file=name,
            rows=MOST_ROWS,
            columns=MOST_COLUMNS,
            cells=MOST_CELLS,
        )
    )


def _evenness(sample: str, delimiter: str) -> tuple[int, int]:
    """How many rows this delimiter cuts into one same number of cells, and into how many."""
    widths = Counter(len(row) for row in csv.reader(io.StringIO(sample, newline=""), delimiter=delimiter))
    return max(((rows, width) for width, rows in widths.items() if width > 1), default=(0, 0))
