"""Clocks, in words."""

from collections.abc import Mapping
from typing import Any

from rollbook.domain.features.clocks.rules import CLOCKS, ClockEnded, ClockSet
from rollbook.domain.games.protocol import Meter, View, Wording
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr, translatable
from rollbook.domain.kernel.value import Value
from rollbook.domain.table.results import Names
from rollbook.domain.table.state import GM, AnyTable, Character


class ClockFields(Value):
    clocks: Mapping[str, tuple[int, int]]


def _tell(event: Event, names: Names) -> str | None:
    match event:
        case ClockSet(name, filled, size) if filled == size:
            return tr("clock {name} {filled}/{size}, full", name=name, filled=filled, size=size)
        case ClockSet(name, filled, size):
            return tr("clock {name} {filled}/{size}", name=name, filled=filled, size=size)
        case ClockEnded(name):
            return tr("clock {name} ends", name=name)
    return None


def _view(table: AnyTable, character: Character) -> View:
    if character.id != GM:
        return View()
    clocks = CLOCKS.of(table).values()
    meters = [Meter(each.name, "clock", f"{each.filled}/{each.size}", each.filled, each.size) for each in clocks]
    return View(
        ClockFields({clock.name: (clock.filled, clock.size) for clock in clocks}),
        meters,
        ", ".join([f"{meter.label} {meter.text}" for meter in meters]),
    )


WORDING: Wording[Any] = Wording(tell=_tell, things={"clocks": translatable("clock")}, view=_view)
