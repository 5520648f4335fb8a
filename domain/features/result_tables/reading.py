"""Reading `table`."""

from collections.abc import Iterable
from typing import Any

from rollbook.domain.features.result_tables.rows import read_result_table
from rollbook.domain.features.result_tables.rules import TABLES, SetResultTable
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.protocol.game import Language
from rollbook.domain.syntax.reader import Reader
from rollbook.domain.table.commands import Command
from rollbook.domain.table.prepared import PreparedTable
from rollbook.domain.table.result_table import LINK, ResultTable
from rollbook.domain.table.state import AnyTable
from rollbook.domain.table.versions import LINKED_TABLES_SINCE


def read_table(reader: Reader[Any]) -> Command:
    name = reader.take(tr("a name"))
    is_prepared = reader.peek() == "like"
    printed = read_result_table(reader)
    more = _rolled_on(reader, ResultTable(name, printed.rows)) if is_prepared else ()
    return SetResultTable(name, printed.rows, printed.dice, more)


def _rolled_on(reader: Reader[Any], first: ResultTable) -> tuple[ResultTable, ...]:
    """The library's tables that its rows lead to, and that are not yet on record."""
    library, found, known = reader.load.library(), [first], {fold(first.name), *TABLES.of(reader.table)}
    for table in found if reader.table.rules_version >= LINKED_TABLES_SINCE else ():
        for name in (name for row in table.rows for name in LINK.findall(row.result)):
            if fold(name) not in known and (prepared := library.get(PreparedTable, name)):
                known.add(fold(name))
                found.append(ResultTable(name, prepared.rows, prepared.dice))
    return tuple(found[1:])


def _completions(table: AnyTable, verb: str) -> Iterable[str]:
    names = [each.name for each in TABLES.of(table).values()] if verb == "table" else []
    if verb == "roll":
        names += [saved.name for each in table.cast.values() for saved in each.rolls.values()]
    return names


LANGUAGE: Language[Any] = Language(verbs={"table": read_table}, completions=_completions)
