"""Hidden sheets, as the table knows them. The log seals them."""

from collections.abc import Sequence

from rollbook.domain.event import Event, OnSheet, Personal
from rollbook.domain.table.mechanism import Mechanism
from rollbook.domain.table.state import AnyTable, Character
from rollbook.domain.value import replace


class SheetHidden(Personal):
    topic = "sheet.hidden/1"
    since = 2


class SheetSealed(OnSheet):
    """Stands for what an entry wrote on a hidden sheet, in a copy that cannot see it."""

    topic = "sheet.sealed/1"
    since = 2


class SheetRevealed(Personal):
    topic = "sheet.revealed/1"
    since = 2


def _revealed(table: AnyTable, fact: SheetRevealed) -> AnyTable:
    """A sheet can be revealed after the entry that added it was undone."""
    return table.with_character(replace(table.cast[fact.who], hidden=False)) if fact.who in table.cast else table


def _carry(table: AnyTable, cast: Sequence[Character]) -> list[Event]:
    hidden: list[Event] = [SheetHidden(each.id) for each in cast if each.hidden]
    return [*hidden, *(SheetSealed(each.id) for each in cast if each.veiled)]


MECHANISM = Mechanism(
    "hidden",
    evolve={
        SheetHidden: lambda table, fact: table.with_character(replace(table.cast[fact.who], hidden=True)),
        SheetSealed: lambda table, fact: table.with_character(replace(table.cast[fact.who], veiled=True)),
        SheetRevealed: _revealed,
    },
    carry=_carry,
)
