"""Reading characters from a spreadsheet's rows."""

from collections.abc import Sequence
from typing import Any

from rollbook.domain.games.protocol import AnyGame
from rollbook.domain.language.cells import Row, cell_value, naming, records, yes_or_no
from rollbook.domain.language.reader import Reader
from rollbook.domain.language.settings import read_name, read_settings
from rollbook.domain.messages import short, tr
from rollbook.domain.refusal import Refusal
from rollbook.domain.spelling import fold
from rollbook.domain.table.commands import Newcomer
from rollbook.domain.table.names import LONGEST_NAME as LONGEST_NAME
from rollbook.domain.table.names import STAT_NAME as STAT_NAME
from rollbook.domain.table.names import spells_a_stat

_NAME_COLUMNS = ("name", "character", "nombre", "izena", "nome")
_REMARK_COLUMNS = ("player", "note", "notes", "remarks", "comment", "comments", "description")


def newcomers_in(reader: Reader[Any], rows: Sequence[Row], game: AnyGame, npc: bool, new: bool) -> list[Newcomer]:
    found: dict[str, Newcomer] = {}
    for row, cells in records(rows, _NAME_COLUMNS):
        with naming(row):
            column = next((column for column in _NAME_COLUMNS if column in cells), None)
            if column is None:
                raise Refusal(tr("it has stats but no name."))
            name = read_name(cells.pop(column).replace("’", "'"))
            if fold(name) in ("total", "totals"):
                raise Refusal(tr("it looks like a row of totals. Remove it, or add that character on a line."))
            cells = {heading: cell for heading, cell in cells.items() if heading not in _REMARK_COLUMNS}
            if fold(name) in found:
                raise Refusal(tr("{name} is in the file twice.", name=name))
            is_npc = yes_or_no(cells.pop("npc"), "npc") if "npc" in cells else npc
            for heading in cells:
                if not spells_a_stat(heading):
                    raise Refusal(tr("the heading {heading} cannot be a stat's name.", heading=short(heading)))
            pairs = [(heading, cell_value(cell)) for heading, cell in cells.items()]
            found[fold(name)] = Newcomer(0, name, is_npc, read_settings(pairs, game, reader.warn, {}, new))
    return list(found.values())
