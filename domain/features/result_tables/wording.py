"""Result tables, in words and in `state`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from rollbook.domain.features.result_tables.rules import TABLES, ResultTableSet, SetResultTable
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr, translatable, trn
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.text import joined, worded
from rollbook.domain.kernel.value import Value
from rollbook.domain.protocol.wording import Cells, FactView, Meter, View, Wording
from rollbook.domain.table.commands import Command
from rollbook.domain.table.result_table import ResultTable
from rollbook.domain.table.results import Names
from rollbook.domain.table.rules import AnyRules
from rollbook.domain.table.state import GM, AnyTable, Character
from rollbook.domain.views.notation import dice_text


class RowFields(Value, rename={"start": "from"}):
    start: int
    result: str
    success: bool | None


class TableFields(Value):
    tables: Mapping[str, tuple[RowFields, ...]]


def _set(fact: ResultTableSet, names: Names) -> FactView:
    count = len(fact.rows)
    if fact.dice:
        phrase = trn(
            "table {name} has {count} row, for {dice}",
            "table {name} has {count} rows, for {dice}",
            count,
            name=fact.name,
            dice=dice_text(fact.dice),
        )
    else:
        phrase = trn("table {name} has {count} row", "table {name} has {count} rows", count, name=fact.name)
    row: Cells = {"kind": "table", "table": fact.name, "value": count}
    return FactView(fact, phrase, rows=[row])


def rows_text(rows: Sequence[Mapping[str, object]]) -> str:
    words = [tr("{result} (from {total})", result=row["result"], total=row["from"]) for row in rows]
    return worded(", ".join(f"{row['from']}:{row['result']}" for row in rows), ", ".join(words))


def tables_view(tables: Iterable[ResultTable], title: Callable[[str], str] = str) -> View:
    fields = {each.name: tuple(RowFields(row.start, row.result, row.success) for row in each.rows) for each in tables}
    return View(TableFields(fields), [Meter(tr("tables"), text=joined(", ", map(title, fields)))] if fields else [])


def _view(table: AnyTable, character: Character) -> View:
    return tables_view(TABLES.of(table).values()) if character.id == GM else View()


def _warnings(rules: AnyRules, table: AnyTable, command: Command, events: Sequence[Event]) -> list[str]:
    if isinstance(command, SetResultTable) and (before := TABLES.of(table).get(fold(command.name))):
        return [tr("That replaces the table {name}.", name=before.name)]
    return []


WORDING: Wording[Any] = Wording(
    facts={ResultTableSet: _set},
    values={"tables": rows_text},
    things={"tables": translatable("tables"), "result": translatable("result")},
    view=_view,
    warnings=_warnings,
)
