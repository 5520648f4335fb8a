"""The rows of a CSV file, whatever saved it."""

import csv
import io
import re
from collections import Counter

from rollbook.domain.language.cells import Row, Warn
from rollbook.domain.language.line import printable
from rollbook.domain.messages import tr
from rollbook.domain.refusal import Refusal
from rollbook.infrastructure.files.reading import read_text

_DELIMITERS = ",;\t|"
_SEPARATOR_HINT = re.compile(r'"?sep=(.)"?[,;\t]*(?=\r|\n)', re.IGNORECASE)
_CURLY_CELL = re.compile(r'(^|[,;\t]) *[“„]([^“”"\r\n]*)[”“] *(?=[,;\t]|\r?$)', re.MULTILINE)


def read_rows(name: str, encoding: str | None, warn: Warn) -> list[Row]:
    text = _CURLY_CELL.sub(r'\1"\2"', read_text(name))
    hint = _SEPARATOR_HINT.match(text)
    text = text[hint.end() :] if hint else text
    delimiter = hint[1] if hint else max(_DELIMITERS, key=lambda each: _evenness(text[:20_000], each))
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    rows: list[Row] = []
    start, unbalanced = 1, text.count('"') % 2
    try:
        for cells in reader:
            if any(re.search("[\r\n]", cell.strip()) for cell in cells) and unbalanced:
                raise Refusal(tr("a quote is opened and never closed."))
            tidy = tuple(" ".join(printable(cell).split()) for cell in cells)
            if any(tidy) and not (tidy[0].startswith(("# ", "```")) and not any(tidy[1:])):
                rows.append(Row(start, tidy))
            start = reader.line_num + 1
    except (csv.Error, Refusal) as error:
        raise Refusal(tr("Row {row} of {file}: {problem}", row=start, file=name, problem=error)) from None
    return rows


def _evenness(sample: str, delimiter: str) -> tuple[int, int]:
    """How many rows this delimiter cuts into one same number of cells, and into how many."""
    widths = Counter(len(row) for row in csv.reader(io.StringIO(sample, newline=""), delimiter=delimiter))
    return max(((rows, width) for width, rows in widths.items() if width > 1), default=(0, 0))
