"""Clocks, in words."""

from collections.abc import Mapping
from typing import Any

from rollbook.domain.features.clocks.rules import CLOCKS, ClockEnded, ClockSet
from rollbook.domain.kernel.messages import tr, translatable
from rollbook.domain.kernel.value import Value
from rollbook.domain.protocol.wording import Cells, FactView, Meter, View, Wording
from rollbook.domain.table.results import Names
from rollbook.domain.table.state import GM, AnyTable, Character


class ClockFields(Value):
    clocks: Mapping[str, tuple[int, int]]


def _set(fact: ClockSet, names: Names) -> FactView:
    name, filled, size = fact.name, fact.filled, fact.size
    if filled == size:
        phrase = tr("clock {name} {filled}/{size}, full", name=name, filled=filled, size=size)
        prose = tr('The clock "{name}" is full', name=name)
    else:
        phrase = tr("clock {name} {filled}/{size}", name=name, filled=filled, size=size)
        prose = tr('The clock "{name}" is at {filled} of {size}', name=name, filled=filled, size=size)
    row: Cells = {"kind": "clock", "what": name, "value": filled, "maximum": size}
    return FactView(fact, phrase, "always" if filled else "with a reason", [row], prose)


def _ended(fact: ClockEnded, names: Names) -> FactView:
    phrase = tr("clock {name} ends", name=fact.name)
    return FactView(fact, phrase, "with a reason", [{"kind": "clock-end", "what": fact.name}])


def _view(table: AnyTable, character: Character) -> View:
    if character.id != GM:
        return View()
    clocks = CLOCKS.of(table).values()
    meters = [Meter(each.name, "dial", f"{each.filled}/{each.size}", each.filled, each.size) for each in clocks]
    return View(
        ClockFields({clock.name: (clock.filled, clock.size) for clock in clocks}),
        meters,
        ", ".join([f"{meter.label} {meter.text}" for meter in meters]),
        closing=tr("Clocks"),
    )


WORDING: Wording[Any] = Wording(
    facts={ClockSet: _set, ClockEnded: _ended}, things={"clocks": translatable("clock")}, view=_view
)
