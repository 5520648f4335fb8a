"""Spending and filling counters."""

from collections.abc import Iterator
from typing import Any

from rollbook.domain.kernel.messages import tr
from rollbook.domain.protocol.buttons import Buttons, Offer
from rollbook.domain.syntax.line import quote
from rollbook.domain.table.sheet import health_stat
from rollbook.domain.table.state import AnyTable, Character


def _offers(table: AnyTable, character: Character) -> Iterator[Offer]:
    for key, stat in character.stats.items():
        words = f"{quote(character.name)} {quote(stat.name)}"
        if stat.maximum is not None and key != health_stat(table) and stat.value:
            yield Offer("play", tr("Spend {counter}", counter=stat.name), f"spend {words}")
        if stat.maximum is not None and stat.value != stat.maximum:
            yield Offer("gm", tr("Fill {counter}", counter=stat.name), f"rest {words}")


BUTTONS: Buttons[Any] = Buttons(_offers)
