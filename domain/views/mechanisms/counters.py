"""Counters on a sheet. Health is drawn with its own mechanism, ahead of the rest."""

from collections.abc import Mapping
from typing import Any

from rollbook.domain.games.protocol import View, Wording
from rollbook.domain.messages import translatable
from rollbook.domain.table.mechanisms.counters import counter_of
from rollbook.domain.table.state import GM, AnyTable, Character
from rollbook.domain.value import Value
from rollbook.domain.views.mechanisms.health import counter_meter, health_counter


class CounterFields(Value):
    maxima: Mapping[str, int]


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


WORDING: Wording[Any] = Wording(things={"maxima": translatable("maximum")}, view=_view)
