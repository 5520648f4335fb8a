"""The order of turns on the GM's screen."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from rollbook.domain.features.turns.rules import TURNS, SetTurns, TurnsSet
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr
from rollbook.domain.protocol.buttons import Blank, Button, Buttons, Form
from rollbook.domain.syntax.line import quote
from rollbook.domain.table.commands import Command
from rollbook.domain.table.results import Names
from rollbook.domain.table.rules import OFF
from rollbook.domain.table.state import GM, AnyTable, Character


def order_forms(
    chosen: Sequence[Character], *, is_running: bool, has_usual_roll: bool, takes_dice: bool = False
) -> Iterator[Form]:
    """A game with an order of its own has these too. `takes_dice` is whether a line may name what is rolled."""
    if chosen[0].id != GM:
        line = " ".join(["initiative", *(quote(each.name) for each in chosen)])
        if has_usual_roll and is_running:
            yield Form("foot", (Button(tr("Join the order of turns"), f"{line} --join", dice="real"),))
        elif has_usual_roll and len(chosen) > 1:
            yield Form("foot", (Button(tr("Roll initiative for these"), line, dice="real"),))
        return
    if is_running:
        yield Form("top", (Button(tr("Next turn"), "next", style="primary"),))
    elif has_usual_roll:
        yield Form("top", (Button(tr("Roll initiative"), "initiative", dice="real"),))
    dice = Blank(
        "words", tr("Dice for everyone"), "with ", value="" if has_usual_roll else "d20", needed=not has_usual_roll
    )
    controls: list[Blank | Button] = [dice] if takes_dice else []
    controls.append(Button(tr("Set a new order"), "initiative", "*", "real"))
    if is_running and takes_dice:
        controls.append(Button(tr("Bring newcomers in"), "initiative --join", "*", "real"))
    if is_running:
        controls.append(Button(tr("End the order"), "initiative --end"))
    yield Form("drawer", tuple(controls), tr("Order of turns"), "ordering", rank=-1)


def _forms(table: AnyTable, chosen: Sequence[Character]) -> Iterator[Form]:
    usual, turns = str(table.rules.get("initiative", OFF)), TURNS.of(table)
    is_running = turns is not None and turns.turn is not None
    yield from order_forms(chosen, is_running=is_running, has_usual_roll=usual != OFF, takes_dice=True)
    if chosen[0].id == GM:
        yield Form("sheet", tuple(Blank("word", stat, f"{stat}=") for stat in re.findall(r"@(\w+)", usual)))


def _totals(entry: int, command: Command, facts: Sequence[Event], names: Names) -> Iterator[Form]:
    """Those who go together come first, since `together` takes in all the names before it."""
    made = next((fact for fact in facts if isinstance(fact, TurnsSet)), None)
    if not isinstance(command, SetTurns) or command.called or not made or made.deck:
        return
    leaders = {each.leader for each in made.totals}
    blanks = []
    for each in sorted((each for each in made.totals if not each.leader), key=lambda each: each.who not in leaders):
        group = [quote(names[one.who]) for one in made.totals if one.leader == each.who]
        total = "" if each.total is None else str(each.total)
        name = names[each.who]
        blanks.append(Blank("word", name, f"{name}=", needed=True, value=total, width="short"))
        if group:
            blanks.append(Blank("fixed", "", value=" ".join([*group, "together"])))
    line = f"amend {entry} initiative{' --join' * command.join}"
    yield Form("plays", (*blanks, Button(tr("Change the totals"), line, "*")), id="totals")


BUTTONS: Buttons[Any] = Buttons(forms=_forms, mending=_totals)
