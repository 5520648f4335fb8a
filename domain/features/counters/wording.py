"""Counters on a sheet. Health is drawn by its own feature, ahead of the rest."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rollbook.domain.features.counters.rules import CounterSet
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr, translatable
from rollbook.domain.kernel.text import worded
from rollbook.domain.kernel.value import Value
from rollbook.domain.protocol.wording import Cells, FactView, Meter, View, Wording
from rollbook.domain.table.commands import Adjust, Command
from rollbook.domain.table.results import Names
from rollbook.domain.table.rules import AnyRules
from rollbook.domain.table.sheet import counter_of, health_counter
from rollbook.domain.table.state import GM, AnyTable, Character


class CounterFields(Value):
    maxima: Mapping[str, int]


def counter_setting(fact: CounterSet) -> str:
    return worded(fact.as_typed, f"{fact.name} {fact.value}/{fact.maximum}")


def counter_meter(name: str, value: int, maximum: int) -> Meter:
    return Meter(name, "bar", f"{value}/{maximum}", filled=value, size=maximum)


def _set(fact: CounterSet, names: Names) -> FactView:
    row: Cells = {"kind": "counter", "what": fact.name, "value": fact.value, "maximum": fact.maximum}
    return FactView(fact, story="with a reason", rows=[row], setting=counter_setting(fact))


def _view(table: AnyTable, character: Character) -> View:
    if character.id == GM:
        return View()
    counters = [counter for key in character.stats if (counter := counter_of(character, key))]
    health = health_counter(table, character)
    others = [counter for counter in counters if counter != health]
    return View(
        CounterFields({name: maximum for name, _, maximum in counters}),
        [counter_meter(*counter) for counter in others],
        " ".join([f"{name} {value}/{maximum}" for name, value, maximum in others if value < maximum]),
    )


def overflows(table: AnyTable, gains: Iterable[tuple[int, str, int]]) -> list[str]:
    """Says what was really added, where a counter could not take it all."""
    return [
        tr(
            "{name} gains only {gained} of {amount}, since {stat} stops at {maximum}.",
            name=table.cast[who].name,
            gained=counter[2] - counter[1],
            amount=amount,
            stat=counter[0],
            maximum=counter[2],
        )
        for who, stat, amount in gains
        if (counter := counter_of(table.cast[who], stat)) and counter[1] + amount > counter[2]
    ]


def _warnings(rules: AnyRules, table: AnyTable, command: Command, events: Sequence[Event]) -> list[str]:
    adjustments = command.adjustments if isinstance(command, Adjust) else ()
    return overflows(table, [(each.who, step.name, step.amount) for each in adjustments for step in each.steps])


WORDING: Wording[Any] = Wording(
    facts={CounterSet: _set}, things={"maxima": translatable("maximum")}, view=_view, warnings=_warnings
)
