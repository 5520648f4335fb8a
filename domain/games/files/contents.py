"""A game file's decks and tables. Each is written out, or names a file of the kind that `deck` and `table` read."""

import re
from collections.abc import Sequence
from functools import cache

from rollbook.domain.chance.decks import STANDARD_DECKS, card_key, standard_deck
from rollbook.domain.dice.doubts import check_plain
from rollbook.domain.dice.spellings import respell
from rollbook.domain.features.decks.files import cards_in
from rollbook.domain.features.decks.rules import check_card_count
from rollbook.domain.features.result_tables.rows import PrintedTable, table_in
from rollbook.domain.features.result_tables.rules import check_table_dice
from rollbook.domain.features.result_tables.spans import read_span
from rollbook.domain.games.files.definition import NamedDeck
from rollbook.domain.games.files.keys import at, number_or_text, text_of
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, suggestion
from rollbook.domain.registry import GameFile
from rollbook.domain.syntax.cells import Row
from rollbook.domain.table.names import tidy_name
from rollbook.domain.table.result_table import ResultTable

MOST_ROWS = 1000
MOST_IN_ALL = 25_000
"""Rows and cards, in all of a game's decks and tables."""
MOST_TEXT = 750_000
"""Bytes. Entry 1 holds it all twice, and twice more once a sheet is hidden."""


class _Count:
    def __init__(self) -> None:
        self.rows = self.text = 0

    def add(self, rows: Sequence[str]) -> None:
        self.rows += len(rows)
        self.text += len("".join(rows).encode(errors="replace"))
        if self.rows > MOST_IN_ALL or self.text > MOST_TEXT:
            raise Refusal(
                tr(
                    "A game's decks and tables hold at most {rows:,} rows and cards in all, and {text} kB of text. "
                    "A file counts each time that it is named. Leave some out.",
                    rows=MOST_IN_ALL,
                    text=MOST_TEXT // 1000,
                )
            )


class Contents:
    """Reads them one by one, and stops as soon as what was read, or what was made of it, passes the limit."""

    def __init__(self, file: GameFile) -> None:
        self._read, self._made = _Count(), _Count()
        self._rows_of = cache(file.rows)
        self._file = file._replace(rows=self._rows)

    def deck(self, name: str, value: object) -> NamedDeck:
        deck = _read_deck(self._file, name, value)
        self._made.add(deck.cards)
        return deck

    def table(self, name: str, value: object) -> ResultTable:
        table = _read_table(self._file, name, value)
        self._made.add([row.result for row in table.rows])
        return table

    def _rows(self, name: str) -> Sequence[Row]:
        rows = self._rows_of(name)
        self._read.add([",".join(row.cells) for row in rows])
        return rows


def _read_deck(file: GameFile, name: str, value: object) -> NamedDeck:
    example = '"poker54", "omens.csv" or ["sun", "moon"]'
    if isinstance(value, list):
        check_card_count(len(value))
        cards: Sequence[str] = [number_or_text(card, example) for card in value]
    elif standard := standard_deck(fold(text := text_of(value, example))):
        cards = standard
    elif "," in text:
        cards = list(filter(None, map(tidy_name, text.split(","))))
    elif re.search(r"\.\w+$", text):
        cards = cards_in(file.rows(text))
    else:
        problem = tr("{word} is not a deck, a file's name or a list of cards.", word=short(text))
        raise Refusal(f"{problem} {suggestion(text, STANDARD_DECKS)}")
    spellings: dict[str, str] = {}
    return NamedDeck(tidy_name(name), tuple(spellings.setdefault(card_key(card), card) for card in cards))


def _read_table(file: GameFile, name: str, value: object) -> ResultTable:
    dice = ""
    if isinstance(value, dict):
        with at("tables", name, "dice"):
            if "dice" in value:
                check_table_dice(dice := respell(text_of(value["dice"], '"2d6"')))
                check_plain(dice)
        printed = _of_rows(file, [_row(name, key, result) for key, result in value.items() if key != "dice"])
    elif isinstance(value, list):
        results = [number_or_text(result, '["coins", "a gem"]') for result in value]
        ranged = [re.fullmatch(r"([0-9][0-9+-]*): ?(.+)", result) for result in results]
        if all(ranged):
            printed = _of_rows(file, [(found[1], found[2]) for found in ranged if found])
        else:
            printed = _of_rows(file, [(str(number), result) for number, result in enumerate(results, 1)])
    else:
        printed = table_in(file.rows(text_of(value, '"loot.csv" or ["coins", "a gem"]')), file.warn)
    return ResultTable(tidy_name(name), tuple(sorted(printed.rows, key=lambda row: row.start)), dice or printed.dice)


def _row(table: str, key: str, result: object) -> tuple[str, str]:
    with at("tables", table, key):
        if not re.search("[0-9]", key):
            raise Refusal(tr('A table holds rows, as in 1-4 = "coins", and perhaps dice = "2d6".'))
        read_span(key)
        return key, number_or_text(result, '"coins"')


def _of_rows(file: GameFile, rows: Sequence[tuple[str, str]]) -> PrintedTable:
    if not 1 <= len(rows) <= MOST_ROWS:
        raise Refusal(tr("A table here has from 1 to {most:,} rows.", most=MOST_ROWS))
    return table_in([Row(number, cells) for number, cells in enumerate([("roll", "result"), *rows])], file.warn)
