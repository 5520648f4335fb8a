"""Reading a spreadsheet's rows: its header, and the cells under it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NoReturn

from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.numbers import WHOLE
from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import Value
from rollbook.domain.syntax.line import plain_signs
from rollbook.domain.table.prepared import Shelf

_YES_NO = {
    **dict.fromkeys(
        (
            "yes",
            "y",
            "true",
            "1",
            "x",
            "si",
            "bai",
            "verdadero",
            "vero",
            "vrai",
            "wahr",
            "oui",
            "ja",
            "✓",
            "✔",
            "☑",
            "✅",
        ),
        True,
    ),
    **dict.fromkeys(("no", "n", "false", "0", "ez", "falso", "faux", "falsch", "non", "nein", "☐"), False),
}
_NOTHING = ("", "-", "--", "n/a", "na", "none", "null", "nan", "?")
REMARKS = (
    *("note", "notes", "remark", "remarks", "comment", "comments", "nota", "notas", "observaciones", "comentarios"),
    *("commenti", "oharra", "oharrak"),
)
TOTALS = ("total", "totals", "grand total", "subtotal", "sum", "average", "totale", "totales", "suma", "guztira")
_ERROR = lazy_pattern(r"#[¡¿]?[A-ZÀ-Ü/0]{3,}[!?]|#N/[AD]|#{3,}|Err:[0-9]{3}")
_NOISY_NUMBER = lazy_pattern(r"[+-]?[0-9]{1,9}[.,](?:0{9}|9{9})[0-9]{0,9}")
_SAVED_NUMBER = lazy_pattern(r"""(?:'|(="))?([+-]?[0-9]+)(?:[.,]0{1,2})?(?(1)")""")
_SPACED_THOUSANDS = lazy_pattern(r"[+-]?[1-9][0-9]{0,2}(?: [0-9]{3})+")
_SCIENTIFIC = lazy_pattern(r"(-?)([0-9])(?:[.,]([0-9]+))?[Ee]\+(0[0-9])")
_FULL_WIDTH = str.maketrans("０１２３４５６７８９＋－", "0123456789+-")
_MOST_ABOVE = 50
_NUMBERS_FIRST = lazy_pattern(r"[+-]?[0-9]+(?:$|[-–,+ ])")


class Row(Value):
    """A row of a spreadsheet that has something in it."""

    number: int
    cells: tuple[str, ...]


Records = Sequence[tuple[Row, dict[str, str]]]
"""Each row under a header, with its filled cells by their headings in lower case."""
Warn = Callable[[str], None]
"""Takes a warning for the reply: the line has a meaning, but perhaps not the one meant."""


def _no_rows(name: str, encoding: str | None, warn: Warn) -> NoReturn:
    raise Refusal(tr("A file cannot be named here."))


class Loader(Value):
    """What a line can read that is off the record."""

    rows: Callable[[str, str | None, Warn], Sequence[Row]] = _no_rows
    """Those of a named file, in the encoding given or else in the one that it finds."""
    library: Callable[[], Shelf] = Shelf


no_files = Loader()


class BadRow(Refusal):
    def __init__(self, row: Row, problem: Refusal) -> None:
        super().__init__(tr("Row {row}: {problem}", row=row.number, problem=problem))
        self.row = row


@contextmanager
def naming(row: Row | None) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if row is None:
            raise
        raise BadRow(row, refusal) from None


def header_of(rows: Sequence[Row], surely: Callable[[str], bool], perhaps: Callable[[str], bool]) -> Row | None:
    """The row of headings, known by one of its folded cells. Titles above it are passed over."""
    best: tuple[Row, int] | None = None
    for row in rows[:_MOST_ABOVE]:
        cells = [fold(cell) for cell in row.cells]
        sure = next((at for at, cell in enumerate(cells) if cell and surely(cell)), None)
        has_numbers = _NUMBERS_FIRST.match(next(filter(None, cells), "")) or any(map(WHOLE.fullmatch, cells))
        if has_numbers and (sure is None or (best and _width(best[0]) >= _width(row))):
            if best and _width(best[0]) >= _width(row) > 1:
                break
            continue
        at = sure if sure is not None else next((at for at, cell in enumerate(cells) if cell and perhaps(cell)), None)
        if at is None:
            continue
        is_surer = best and sure == best[1] and not surely(fold(best[0].cells[best[1]]))
        if not best or _width(row) > _width(best[0]) or is_surer:
            best = row, at
    return best[0] if best else None


def plain_heading(cell: str) -> str:
    """Folded, and without the signs around it: `NPC?` is npc."""
    return " ".join(re.findall(r"[^\W_]+", fold(cell[:200])))


def words_of(heading: str) -> set[str]:
    return set(plain_heading(heading).split())


def is_nothing(cell: str) -> bool:
    return cell_value(cell).lower() in _NOTHING


def check_computed(*cells: str) -> None:
    for cell in filter(_ERROR.fullmatch, cells):
        raise Refusal(
            tr(
                "a formula has an error or no saved value ({cell}). Mend it, and save the sheet again.",
                cell=short(cell),
            )
        )


def check_untitled(rows: Sequence[Row], heading: str) -> None:
    """For a list with no header, where a first row that stands apart could as well be its title."""
    if len(rows) > 2 and rows[0].number + 1 < rows[1].number == rows[2].number - 1:
        with naming(rows[0]):
            raise Refusal(
                tr(
                    "{cell} may be a title. Put a row that says {heading} just above the list.",
                    cell=short(rows[0].cells[-1]),
                    heading=heading,
                )
            )


def is_numbering(cells: Sequence[str]) -> bool:
    numbers = [cell_value(cell).rstrip(".") for cell in cells]
    return numbers in ([str(at + first) for at in range(len(cells))] for first in (0, 1))


def _width(row: Row) -> int:
    return sum(map(bool, row.cells))


def records(rows: Sequence[Row], headings: Row) -> Records:
    """The filled cells under the header, by column."""
    header = [cell.lower() for cell in headings.cells]
    if twice := [
        name
        for name, count in Counter(fold(name) for name in header if name).items()
        if count > 1 and name not in REMARKS
    ]:
        raise Refusal(
            tr("Row {row}: two columns are called {heading}. Keep one.", row=headings.number, heading=short(twice[0]))
        )
    body = [row for row in rows if row.number > headings.number and row.cells != headings.cells]
    numbered = is_numbering([row.cells[0] for row in body])
    found = []
    for row in body:
        for at, cell in enumerate(row.cells):
            if cell and not (at < len(header) and header[at]) and not (at == 0 and numbered):
                raise Refusal(
                    tr(
                        "Row {row}: {cell} is in column {column}, which has no heading.",
                        row=row.number,
                        cell=short(cell),
                        column=at + 1,
                    )
                )
        found.append((row, {name: cell for name, cell in zip(header, row.cells, strict=False) if name and cell}))
    if not found:
        raise Refusal(tr("The file has a header but no rows under it."))
    return found


def is_yes_or_no(text: str) -> bool:
    return fold(text) in _YES_NO


def yes_or_no(text: str, what: str) -> bool:
    if not is_yes_or_no(text):
        raise Refusal(tr("{what} must be yes or no, not {text}.", what=what, text=short(text)))
    return _YES_NO[fold(text)]


def cell_value(text: str) -> str:
    """A spreadsheet may save 2 as `2.0`, `2,00` or `'2`. `2.000` could be two thousand, so it stays."""
    if text.isascii() and text.isdigit():
        return text
    text = plain_signs(text)
    plain = text.translate(_FULL_WIDTH)
    if found := _SAVED_NUMBER.fullmatch(plain):
        return found[2]
    if _NOISY_NUMBER.fullmatch(plain):
        return str(round(float(plain.replace(",", "."))))
    if _SPACED_THOUSANDS.fullmatch(plain):
        return plain.replace(" ", "")
    if found := _SCIENTIFIC.fullmatch(plain):
        digits, places = found[2] + (found[3] or ""), int(found[4]) + 1
        if len(digits) >= places and not digits[places:].strip("0"):
            return found[1] + digits[:places]
    return text
