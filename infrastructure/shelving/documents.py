"""What a JSON file holds for the library."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import Value
from rollbook.domain.table.labels import check_label
from rollbook.domain.table.prepared import Item
from rollbook.infrastructure.files.foreign import MISSHAPEN, parsed, plain
from rollbook.infrastructure.shelving import actors, monsters, oracles
from rollbook.infrastructure.shelving.stat_blocks import sheet_of


class Haul(Value):
    items: Sequence[Item]
    unread: Sequence[str] = ()
    """What could not be used."""
    unplayed: Sequence[str] = ()
    """The actions that are kept only as notes."""


def items_in(text: str, file: str) -> Haul:
    data = parsed(text, file)
    items, unread, unplayed = list[Item](), list[str](), list[str]()
    try:
        readings = _oracles(data) if oracles.is_oracles(data) else _creatures(data, unplayed)
    except MISSHAPEN:
        readings = []
    for name, read in readings:
        try:
            check_label((item := read()).name)
            items.append(item)
        except (Refusal, *MISSHAPEN):
            unread.append(short(plain(name)))
    if not items:
        none = tr(
            "{file} holds no monster of 5e-database or Open5e, no Foundry actor and no Datasworn oracle.", file=file
        )
        raise Refusal(f"{none} " + tr("Could not be read: {names}", names="; ".join(unread[:8])) if unread else none)
    return Haul(items, unread, unplayed)


def _oracles(book: Any) -> list[tuple[str, Callable[[], Item]]]:
    tables = oracles.tables_in(book)
    names = {str(table.get("_id")): name for name, table in tables}
    return [(name, partial(oracles.table_of, name, table, names)) for name, table in tables]


def _creatures(data: Any, unplayed: list[str]) -> list[tuple[str, Callable[[], Item]]]:
    def read(record: Any) -> Item:
        return sheet_of(actors.stat_block(record) if actors.is_actor(record) else monsters.stat_block(record), unplayed)

    records = data if isinstance(data, list) else data.get("results", [data])
    names = [each.get("name") if isinstance(each, dict) else None for each in records]
    return [(str(names[at] or f"#{at + 1}"), partial(read, each)) for at, each in enumerate(records)]
