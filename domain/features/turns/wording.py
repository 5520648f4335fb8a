"""The order of turns, as it is told and shown. A game with an order of its own shows it through here too."""

from collections.abc import Iterable, Sequence
from typing import Any

from rollbook.domain.features.turns.initiative import InitiativeRolled
from rollbook.domain.features.turns.rules import TURNS, TurnPassed, TurnsEnded, TurnsSet
from rollbook.domain.kernel.messages import tr, translatable
from rollbook.domain.kernel.text import worded
from rollbook.domain.kernel.value import Value
from rollbook.domain.protocol.wording import Badge, Cells, FactView, Meter, View, Wording
from rollbook.domain.table.results import Names, Resolved
from rollbook.domain.table.state import GM, AnyTable, Character
from rollbook.domain.views.notation import dice_text


class OrderFields(Value):
    order: tuple[str, ...]
    turn: str | None
    round: int | None


NO_ORDER = View(OrderFields((), None, None))
ORDER_CALLS = {"initiative": lambda facts, names: tr("initiative")}


def order_text(order: Iterable[int], names: Names) -> str:
    return tr("order {names}", names=", ".join(names[who] for who in order))


def turn_text(name: str, round: int) -> str:
    return tr("{name}'s turn, round {round}", name=name, round=round)


def order_view(
    table: AnyTable, order: Iterable[int], turn: int | None, round: int, sharing: Sequence[int] = ()
) -> View:
    if turn is None:
        return NO_ORDER
    badges = tuple(
        Badge(each.called, each.id == turn or each.id in sharing, each.down)
        for each in map(table.character, order)
        if not each.removed
    )
    names = [badge.text for badge in badges]
    name = table.character(turn).called
    meters = [
        Meter(tr("order"), "order", ", ".join(names), badges=badges),
        Meter(tr("turn"), "turn", tr("{name}, round {round}", name=name, round=round)),
    ]
    return View(OrderFields(tuple(names), name, round), meters, turn_text(name, round))


def _set(fact: TurnsSet, names: Names) -> FactView:
    totals = {} if fact.deck else {each.who: each.total for each in fact.totals}
    rows: list[Cells] = [
        {"kind": "order", "who": names[who], "value": place, "total": totals.get(who)}
        for place, who in enumerate(fact.order, 1)
    ]
    return FactView(fact, order_text(fact.order, names), rows=rows, lists={"order": [names[who] for who in fact.order]})


def _passed(fact: TurnPassed, names: Names) -> FactView:
    return FactView(
        fact, turn_text(names[fact.who], fact.round), rows=[{"kind": "turn"}], lasting={"round": fact.round}
    )


def _ended(fact: TurnsEnded, names: Names) -> FactView:
    return FactView(fact, tr("the order of turns ends"), rows=[{"kind": "order-end"}], lasting={"round": None})


def _label(result: Resolved) -> str | None:
    if isinstance(result, InitiativeRolled):
        return worded(result.label, tr("initiative with {roll}", roll=dice_text(result.label)))
    return None


def _view(table: AnyTable, character: Character) -> View:
    if character.id != GM:
        return View()
    turns = TURNS.of(table)
    if not (turns and turns.turn):
        return NO_ORDER
    return order_view(table, turns.order, turns.turn, turns.round, turns.with_whom(turns.turn))


WORDING: Wording[Any] = Wording(
    facts={TurnsSet: _set, TurnPassed: _passed, TurnsEnded: _ended},
    label=_label,
    calls=ORDER_CALLS,
    rules={
        "by-modifier": translatable(
            "Highest first. Ties go to the higher modifier, then the order named. A missing stat counts 0."
        ),
        "in-order": translatable("Highest first. Ties keep the order named, and a stat that someone lacks counts 0."),
    },
    things={
        "order": translatable("order"),
        "turn": translatable("turn"),
        "round": translatable("round"),
        "initiative=off": translatable("no usual roll for initiative"),
        "initiative=cards": translatable("initiative by cards"),
        "initiative=": translatable("initiative by {value}"),
    },
    view=_view,
)
