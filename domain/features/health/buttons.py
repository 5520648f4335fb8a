"""Rolling damage from a sheet, and asking a newcomer for their health."""

from collections.abc import Iterator, Sequence
from typing import Any

from rollbook.domain.features.turns.rules import TURNS
from rollbook.domain.kernel.messages import tr
from rollbook.domain.language.offers import naming
from rollbook.domain.protocol.buttons import Blank, Button, Buttons, Choice, Form
from rollbook.domain.syntax.line import quote
from rollbook.domain.table.sheet import health_stat
from rollbook.domain.table.state import GM, AnyTable, Character


def _forms(table: AnyTable, chosen: Sequence[Character]) -> Iterator[Form]:
    if chosen[0].id != GM:
        yield from _blows(table, chosen)
    elif health := health_stat(table):
        yield Form("sheet", (Blank("word", health, f"{health}="),))


def _blows(table: AnyTable, chosen: Sequence[Character]) -> Iterator[Form]:
    """A sheet does not say which of its rolls are damage, so none is chosen for the GM. The likeliest come first."""
    turns, hurt = TURNS.of(table), {each.id for each in chosen}
    others = [each for each in table.known if not each.removed and each.id not in hurt]
    others.sort(key=lambda each: (not turns or each.id != turns.turn, each.npc == chosen[0].npc))
    blows = tuple(
        Choice(f"{each.name}: {roll.name} ({roll.expression})", f"{quote(roll.name)} by {quote(each.name)}")
        for each in others
        for roll in each.rolls.values()
    )
    if blows:
        which = Blank("choice", tr("Or a saved roll"), choices=blows, needed=True, part="blow", keeps=True)
        button = Button(tr("Roll damage"), f"damage {naming(table, chosen)}", "blow", "odds")
        yield Form("harm", (which, button), id="blow")


BUTTONS: Buttons[Any] = Buttons(forms=_forms)
