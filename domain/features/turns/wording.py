"""The order of turns, as it is told and shown. A game with an order of its own shows it through here too."""

from collections.abc import Iterable
from typing import Any

from rollbook.domain.features.turns.rules import TURNS, TurnPassed, TurnsEnded, TurnsSet
from rollbook.domain.games.protocol import Badge, Meter, View, Wording
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr, translatable
from rollbook.domain.kernel.value import Value
from rollbook.domain.table.results import Names
from rollbook.domain.table.state import GM, AnyTable, Character


class OrderFields(Value):
    order: tuple[str, ...]
    turn: str | None
    round: int | None


NO_ORDER = View(OrderFields((), None, None))


def order_text(order: Iterable[int], names: Names) -> str:
    return tr("order {names}", names=", ".join(names[who] for who in order))


def turn_text(name: str, round: int) -> str:
    return tr("{name}'s turn, round {round}", name=name, round=round)


def order_view(table: AnyTable, order: Iterable[int], turn: int | None, round: int) -> View:
    if turn is None:
        return NO_ORDER
    badges = tuple(
        Badge(each.called, each.id == turn, each.down) for each in map(table.character, order) if not each.removed
    )
    names = [badge.text for badge in badges]
    name = table.character(turn).called
    meters = [
        Meter(tr("order"), "order", ", ".join(names), badges=badges),
        Meter(tr("turn"), "turn", tr("{name}, round {round}", name=name, round=round)),
    ]
    return View(OrderFields(tuple(names), name, round), meters, turn_text(name, round), turn=turn)


def _tell(event: Event, names: Names) -> str | None:
    match event:
        case TurnsSet(order):
            return order_text(order, names)
        case TurnPassed(who, round):
            return turn_text(names[who], round)
        case TurnsEnded():
            return tr("the order of turns ends")
    return None


def _view(table: AnyTable, character: Character) -> View:
    if character.id != GM:
        return View()
    turns = TURNS.of(table)
    return order_view(table, turns.order, turns.turn, turns.round) if turns else NO_ORDER


WORDING: Wording[Any] = Wording(
    tell=_tell,
    rules={
        "in-order": translatable("Highest first. Ties keep the order named, and a stat that someone lacks counts 0.")
    },
    things={"order": translatable("order"), "turn": translatable("turn"), "round": translatable("round")},
    view=_view,
)
