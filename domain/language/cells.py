"""Reading a spreadsheet's rows: its header, and the cells under it."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager

from rollbook.domain.language.line import plain_signs
from rollbook.domain.messages import alternatives, short, tr
from rollbook.domain.refusal import Refusal
from rollbook.domain.spelling import fold
from rollbook.domain.value import Value

_YES_NO = {
    **dict.fromkeys(("yes", "y", "true", "1", "x", "si", "bai"), True),
    **dict.fromkeys(("no", "n", "false", "0", "ez"), False),
}


class Row(Value):
    """A row of a spreadsheet that has something in it."""

    number: int
    cells: tuple[str, ...]


Warn = Callable[[str], None]
"""Takes a warning for the reply: the line has a meaning, but perhaps not the one meant."""
Loader = Callable[[str, str | None, Warn], Sequence[Row]]
"""Gives the rows of a named file, in the encoding given or else in the one that it finds."""


@contextmanager
def naming(row: Row) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(tr("Row {row}: {problem}", row=row.number, problem=refusal)) from None


def records(rows: Sequence[Row], key_columns: Collection[str]) -> list[tuple[Row, dict[str, str]]]:
    """The filled cells under the header, by column. Titles above the header are passed over."""
    headers = [at for at, row in enumerate(rows) if any(fold(cell) in key_columns for cell in row.cells)]
    if not headers:
        raise Refusal(
            tr("The file needs a header row with a column called {headings}.", headings=alternatives(key_columns))
        )
    start = next((at for at in headers if sum(map(bool, rows[at].cells)) > 1), headers[0])
    header = [cell.lower() for cell in rows[start].cells]
    named = [fold(name) for name in header if name]
    if twice := [name for at, name in enumerate(named) if name in named[:at]]:
        raise Refusal(
            tr(
                "Row {row}: two columns are called {heading}. Keep one.",
                row=rows[start].number,
                heading=short(twice[0]),
            )
        )
    found = []
    for row in rows[start + 1 :]:
        if row.cells == rows[start].cells:
            continue
        for at, cell in enumerate(row.cells):
            if cell and not (at < len(header) and header[at]):
                raise Refusal(
                    tr(
                        "Row {row}: {cell} is in column {column}, which has no heading.",
                        row=row.number,
                        cell=short(cell),
                        column=at + 1,
                    )
                )
        found.append((row, {name: cell for name, cell in zip(header, row.cells, strict=False) if cell}))
    if not found:
        raise Refusal(tr("The file has a header but no rows under it."))
    return found


def yes_or_no(text: str, what: str) -> bool:
    if fold(text) not in _YES_NO:
        raise Refusal(tr("{what} must be yes or no, not {text}.", what=what, text=short(text)))
    return _YES_NO[fold(text)]


def cell_value(text: str) -> str:
    """A spreadsheet may save 2 as `2.0`, `2,00` or `'2`. `2.000` could be two thousand, so it stays."""
    return re.sub(r"^'?([+-]?[0-9]+)(?:[.,]0{1,2})?$", r"\1", plain_signs(text))
