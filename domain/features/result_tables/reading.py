"""Reading `table`."""

from collections.abc import Iterable
from typing import Any

from rollbook.domain.features.result_tables.rows import read_result_table
from rollbook.domain.features.result_tables.rules import TABLES, SetResultTable
from rollbook.domain.kernel.messages import tr
from rollbook.domain.protocol.game import Language
from rollbook.domain.syntax.reader import Reader
from rollbook.domain.table.commands import Command
from rollbook.domain.table.state import AnyTable


def read_table(reader: Reader[Any]) -> Command:
    name = reader.take(tr("a name"))
    printed = read_result_table(reader)
    return SetResultTable(name, printed.rows, printed.dice)


def _completions(table: AnyTable, verb: str) -> Iterable[str]:
    names = [each.name for each in TABLES.of(table).values()] if verb == "table" else []
    if verb == "roll":
        names += [saved.name for each in table.cast.values() for saved in each.rolls.values()]
    return names


LANGUAGE: Language[Any] = Language(verbs={"table": read_table}, completions=_completions)
