"""Counters on a sheet. Health is drawn by its own feature, ahead of the rest."""

from collections.abc import Mapping, Sequence
from typing import Any

from rollbook.domain.features.counters.rules import CounterSet
from rollbook.domain.features.health.rules import RollHealing
from rollbook.domain.features.health.wording import counter_meter, counter_setting, health_counter
from rollbook.domain.games.wording import Cells, FactView, View, Wording
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr, translatable
from rollbook.domain.kernel.value import Value
from rollbook.domain.table.commands import Adjust, Command, Heal
from rollbook.domain.table.results import Names, last_result
from rollbook.domain.table.rules import AnyRules
from rollbook.domain.table.sheet import counter_of, health_stat
from rollbook.domain.table.state import GM, AnyTable, Character


class CounterFields(Value):
    maxima: Mapping[str, int]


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


def _warnings(rules: AnyRules, table: AnyTable, command: Command, events: Sequence[Event]) -> list[str]:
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
        for who, stat, amount in _gains(table, command, events)
        if (counter := counter_of(table.cast[who], stat)) and counter[1] + amount > counter[2]
    ]


def _gains(table: AnyTable, command: Command, events: Sequence[Event]) -> list[tuple[int, str, int]]:
    match command:
        case Adjust(adjustments):
            return [(each.who, step.name, step.amount) for each in adjustments for step in each.steps]
        case Heal(healed, amount):
            return [(who, health_stat(table) or "", amount) for who in healed]
        case RollHealing(healed) if result := last_result(events):
            return [(who, health_stat(table) or "", result.side.total or 0) for who in healed]
    return []


WORDING: Wording[Any] = Wording(
    facts={CounterSet: _set}, things={"maxima": translatable("maximum")}, view=_view, warnings=_warnings
)
