"""A deck from a spreadsheet: a card on each row, and perhaps how many there are of it."""

from collections.abc import Sequence

from rollbook.domain.features.decks.rules import check_card_count
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.numbers import whole
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.syntax.cells import (
    REMARKS,
    TOTALS,
    Row,
    cell_value,
    check_computed,
    check_untitled,
    is_numbering,
    naming,
    plain_heading,
    records,
)
from rollbook.domain.table.labels import check_label
from rollbook.domain.table.names import tidy_name

_CARD = (
    "card name",
    "card",
    "cards",
    "name",
    "title",
    "carta",
    "cartas",
    "carte",
    "karta",
    "kartak",
    "nombre",
    "nome",
    "izena",
)
_COUNT = (
    *("count", "copies", "quantity", "qty", "amount", "how many", "number of copies", "cantidad", "copias", "copie"),
    *("quantita", "kopurua", "kopiak", "anzahl"),
)
_NUMBER = ("number", "no", "n", "num", "numero", "zenbakia")
"""Copies, unless the column only numbers the rows."""
_ABOUT_A_CARD = (
    *REMARKS,
    *("description", "meaning", "effect", "text", "type", "value", "cost", "points", "power", "rank", "level", "id"),
    *("descripcion", "descrizione", "deskribapena", "efecto", "effetto", "valor", "valore", "balioa"),
)
_SUITS = {"suit": "of", "palo": "de", "seme": "di"}
_MOST_ABOVE = 10


def cards_in(rows: Sequence[Row]) -> list[str]:
    """Without a header the first column holds the cards, and a file of one row is a list of them."""
    header = next(
        (row for at, row in enumerate(rows[:_MOST_ABOVE]) if _is_header(row, rows[:at], row is rows[-1])), None
    )
    if header:
        cards = _under(header, [row for row, _ in records(rows, header)])
    elif len(rows) == 1 and not rows[0].cells[-1].isdecimal():
        cards = [cell for cell in rows[0].cells if cell]
    else:
        cards = _by_shape([Row(row.number, tuple(filter(None, row.cells))) for row in rows])
    if not cards:
        raise Refusal(tr("The file has no cards. Put one on each row."))
    return cards


def _is_header(row: Row, above: Sequence[Row], is_last: bool) -> bool:
    """Below a title it must be plainly one, since a card could be called Name."""
    cells = [plain_heading(cell) for cell in row.cells if cell]
    if any(map(str.isdecimal, cells)):
        return False
    if not above and (cells[:1] == ["count"] or any(cell in _CARD for cell in cells)):
        return True
    if len(cells) == 1:
        return cells[0] in ("card", "card name", "carta", "karta")
    if "card" in cells or any(cell in _COUNT for cell in cells):
        return True
    is_widest = all(sum(map(bool, each.cells)) < len(cells) for each in above)
    known = (*_CARD, *_NUMBER, *_SUITS, *_ABOUT_A_CARD)
    return is_widest and not is_last and (cells[0] in _CARD or any(cell in known for cell in cells[1:]))


def _under(header: Row, body: Sequence[Row]) -> list[str]:
    headings = {at: plain_heading(cell) for at, cell in enumerate(header.cells) if cell}
    columns = {at: [row.cells[at] for row in body if any(row.cells[at : at + 1])] for at in headings}
    numeric = [at for at, cells in columns.items() if cells and all(cell_value(each).isdecimal() for each in cells)]

    def headed(words: Sequence[str]) -> list[int]:
        return [at for word in words for at, heading in headings.items() if heading == word]

    counts, suit = headed(_COUNT), next(iter(headed(list(_SUITS))), None)
    ranks = headed(("rank", "value", "valor", "valore", *_NUMBER)) if suit is not None else []
    names = next(iter(headed(_CARD) or ranks or [at for at in headings if at not in (*numeric, *counts)]), None)
    if names is None:
        raise Refusal(tr("The file has no cards. Put one on each row."))
    numbers = [
        at for at in numeric if at != names and not (is_numbering(columns[at]) and (at < names or len(body) > 2))
    ]
    counts = counts or [at for at in headed(_NUMBER) if at in numbers and at not in ranks]
    if not counts and len(numbers) == 1 and headings[numbers[0]] not in (*_ABOUT_A_CARD, *_NUMBER, ""):
        raise Refusal(
            tr(
                "The column {heading} may hold numbers of copies. Head it count if it does, and notes if not.",
                heading=short(header.cells[numbers[0]]),
            )
        )
    if suit is not None and suit != names:
        body = [_suited(row, names, suit, _SUITS[headings[suit]]) for row in body]
    return _cards(body, names, counts[0] if counts else None)


def _suited(row: Row, names: int, suit: int, of: str) -> Row:
    """`Ace` and `Cups` are the Ace of Cups. A name of several words is whole already."""
    cells = dict(enumerate(row.cells))
    if cells.get(suit) and len(cells.get(names, "").split()) == 1:
        cells[names] += f" {of} {cells[suit]}"
    return Row(row.number, tuple(cells.values()))


def _by_shape(rows: Sequence[Row]) -> list[str]:
    """With no heading that is known, the column of numbers shows which is which, and a word atop it is a heading."""
    if rows and len(rows[0].cells) == 1:
        check_untitled(rows, "card")
    for counts, names in ((1, 0), (0, 1)):
        are_numbers = [cell_value(row.cells[counts]).isdecimal() for row in rows if len(row.cells) > 1]
        is_full = len(are_numbers) == len(rows)
        if are_numbers and all(are_numbers) and (counts or is_full):
            is_numbered = not counts and is_numbering([row.cells[0] for row in rows])
            return _cards(rows, names, None if is_numbered else counts)
        if is_full and len(rows) > 1 and all(are_numbers[1:]):
            return _under(rows[0], rows[1:])
    wide = [row for row in rows if len(row.cells) > 1]
    if wide and (len(wide) < len(rows) or any(cell_value(row.cells[1]).isdecimal() for row in wide)):
        odd = next((row for row in wide if not cell_value(row.cells[1]).isdecimal()), wide[0])
        with naming(odd):
            raise Refusal(
                tr(
                    "{cell} could be a card, part of one or a remark. Add a header, such as card,count,notes.",
                    cell=short(odd.cells[1]),
                )
            )
    return _cards(rows, 0, None)


def _cards(rows: Sequence[Row], names: int, counts: int | None) -> list[str]:
    cards: list[str] = []
    for row in rows:
        cells = dict(enumerate(row.cells))
        text = "" if counts is None else cells.get(counts, "")
        with naming(row):
            name = tidy_name(cells.get(names, ""))
            check_computed(name, text)
            check_label(name)
            copies = whole(cell_value(text.strip("x× ") or text), tr("The number of copies")) if text else 1
            if row is rows[-1] and text and plain_heading(name) in TOTALS and copies == len(cards):
                break
            if copies < 0:
                raise Refusal(tr("The number of copies cannot be negative."))
            if copies:
                check_card_count(len(cards) + copies)
        cards += [name] * copies
    return cards
