"""Adding result tables and rolling on them, on the GM's screen."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from rollbook.domain.features.result_tables.rules import TABLES
from rollbook.domain.kernel.messages import tr
from rollbook.domain.protocol.buttons import Blank, Button, Buttons, Choice, Form
from rollbook.domain.syntax.line import quote
from rollbook.domain.table.result_table import ResultTable
from rollbook.domain.table.state import GM, AnyTable, Character

_FILES = ".csv,.tsv,.txt,.md,.xlsx,.ods"


def result_table_forms(tables: Iterable[ResultTable], purposes: tuple[Choice, ...] = ()) -> Iterator[Form]:
    """A game that keeps its own has these too. With `purposes`, a table is named after one of them."""
    for name in dict.fromkeys(each.name for each in tables):
        roll = Button(tr("Roll on {table}", table=name), f"roll on {quote(name)}", dice="real")
        yield Form("plays", (roll,), rank=1)
    example = "\n".join([tr("1-4:coins"), tr("5-6:a gem")])
    new = (
        Blank("choice", tr("The table is for"), choices=purposes, needed=True, part="name")
        if purposes
        else Blank("word", tr("Table's name"), needed=True, part="name"),
        Blank("rows", tr("A row on each line"), part="rows", hint=example),
        Button(tr("Add the table"), "table", "name rows"),
        Blank("file", tr("Or a spreadsheet"), hint=_FILES),
        Button(tr("Upload the table"), "table", "name file"),
    )
    yield Form("drawer", new, tr("Add a result table"), "tabling", rank=1)


def _forms(table: AnyTable, chosen: Sequence[Character]) -> Iterable[Form]:
    return result_table_forms(TABLES.of(table).values()) if chosen[0].id == GM else ()


BUTTONS: Buttons[Any] = Buttons(forms=_forms)
