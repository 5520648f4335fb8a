"""Taking an action on the GM's screen."""

from collections.abc import Iterator, Sequence
from typing import Any

from rollbook.domain.features.actions.rules import ACTIONS
from rollbook.domain.features.actions.steps import AttackStep, DamageStep, SaveStep, steps_in
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.value import replace
from rollbook.domain.language.offers import naming
from rollbook.domain.protocol.buttons import Blank, Button, Buttons, Choice, Form
from rollbook.domain.syntax.line import quote
from rollbook.domain.table.effects import Fights
from rollbook.domain.table.state import GM, AnyTable, Character


def _forms(table: AnyTable, chosen: Sequence[Character]) -> Iterator[Form]:
    """For the actions that all those chosen have. Their foes are offered first."""
    first, ids = chosen[0], {each.id for each in chosen}
    shared = [action for key, action in ACTIONS.of(first).items() if all(key in ACTIONS.of(each) for each in chosen)]
    if len(chosen) == 1 and shared:
        yield Form(
            "sheet", tuple(Blank("word", each.name, f"{each.name}=", value=each.steps, width="wide") for each in shared)
        )
    others = sorted(
        (each for each in table.known if not each.removed),
        key=lambda each: (each.id in ids, each.down, each.npc == first.npc),
    )
    names = tuple(Choice(each.name, quote(each.name)) for each in others)
    edges = (Choice(tr("plain"), ""), Choice(tr("advantage"), "adv"), Choice(tr("disadvantage"), "dis"))
    on = Blank("choice", tr("On"), "on ", names, needed=True, part="target")
    more = Blank("words", tr("And on"), part="target", hint="Goblin2-4")

    def buttons(*, hostile: bool) -> list[Button]:
        return [
            Button(each.name, f"act {naming(table, chosen)} {quote(each.name)}", "edge target", "odds", "primary")
            for each in shared
            if hostile == any(isinstance(step, AttackStep | SaveStep | DamageStep) for step in steps_in(each.steps))
        ]

    if blows := buttons(hostile=True):
        yield Form(
            "harm", (on, more, Blank("choice", tr("Roll"), choices=edges, part="edge"), *blows), id="acting", rank=-1
        )
    if rest := buttons(hostile=False):
        on = replace(on, label=tr("On someone else"), needed=False)
        yield Form("harm", (on, more, *rest), id="helping", rank=-1)


def forms_for_everyone(fights: Fights, table: AnyTable, chosen: Sequence[Character]) -> Iterator[Form]:
    """For the actions in a game's file, such as a rest."""
    if chosen[0].id != GM and (names := fights.on(table).actions):
        who = naming(table, chosen)
        yield Form("foot", tuple(Button(name, f"act {who} {quote(name)}", dice="real") for name in names))


BUTTONS: Buttons[Any] = Buttons(forms=_forms)
