"""A deck from a spreadsheet: a card on each row, and perhaps how many there are of it."""

from collections.abc import Sequence

from rollbook.domain.language.cells import Row, cell_value, naming
from rollbook.domain.messages import tr
from rollbook.domain.numbers import whole
from rollbook.domain.refusal import Refusal
from rollbook.domain.spelling import fold
from rollbook.domain.table.mechanisms.decks import check_card_count
from rollbook.domain.table.mechanisms.labels import check_label
from rollbook.domain.table.names import tidy_name

_CARD_HEADINGS = ("card", "cards", "name", "carta", "cartas", "karta", "nombre", "izena")
_COUNT_HEADINGS = ("count", "copies", "number", "quantity", "qty", "cantidad", "copias", "kopurua")
_MOST_ABOVE = 10


def cards_in(rows: Sequence[Row]) -> list[str]:
    """Without a header the first column holds the cards, and a file of one row is a list of them."""
    rows = rows[next((at for at, row in enumerate(rows[:_MOST_ABOVE]) if _is_header(at, row)), 0) :]
    headings = [fold(cell) for cell in rows[0].cells] if rows else []
    names = next((at for at, heading in enumerate(headings) if heading in _CARD_HEADINGS), None)
    if names is None:
        if len(rows) == 1:
            return [cell for cell in rows[0].cells if cell]
        return _by_shape([Row(row.number, tuple(filter(None, row.cells))) for row in rows])
    return _cards(rows[1:], names, next((at for at, each in enumerate(headings) if each in _COUNT_HEADINGS), None))


def _by_shape(rows: Sequence[Row]) -> list[str]:
    """With no heading that is known, the column of numbers shows which is which, and a word atop it is a heading."""
    for counts, names in ((1, 0), (0, 1)):
        for body in (rows, rows[1:]):
            numbers = [cell_value(row.cells[counts]) for row in body if len(row.cells) > 1]
            is_whole = body is rows or (len(numbers) == len(body) and len(rows[0].cells) > 1)
            if numbers and is_whole and all(map(str.isdecimal, numbers)) and (counts or len(numbers) == len(body)):
                is_numbering = not counts and numbers == [str(at) for at in range(1, len(body) + 1)]
                return _cards(body, names, None if is_numbering else counts)
    return _cards(rows, 0, None)


def _is_header(at: int, row: Row) -> bool:
    """Below a title it must be plainly one, since a card could be called Name."""
    cells = {fold(cell) for cell in row.cells}
    is_plain = at == 0 or "card" in cells or not cells.isdisjoint(_COUNT_HEADINGS)
    return is_plain and not cells.isdisjoint(_CARD_HEADINGS)


def _cards(rows: Sequence[Row], names: int, counts: int | None) -> list[str]:
    cards: list[str] = []
    for row in rows:
        cells = dict(enumerate(row.cells))
        text = "" if counts is None else cells.get(counts, "")
        with naming(row):
            name = tidy_name(cells.get(names, ""))
            check_label(name)
            copies = whole(cell_value(text), tr("The number of copies")) if text else 1
            if row is rows[-1] and text and fold(name) in ("total", "sum") and copies == len(cards):
                break
            if copies < 0:
                raise Refusal(tr("The number of copies cannot be negative."))
            if copies:
                check_card_count(len(cards) + copies)
        cards += [name] * copies
    return cards
