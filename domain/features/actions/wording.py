"""Actions, and the rolls that are owed, in words."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rollbook.domain.features.actions.attempts import DEATH_SAVE_LABEL
from rollbook.domain.features.actions.rules import ACTIONS, Act, ActionSaved, ActionTaken
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import listed, tr, translatable
from rollbook.domain.kernel.text import reference, worded
from rollbook.domain.kernel.value import Value
from rollbook.domain.protocol.wording import Cells, FactView, Meter, View, Wording
from rollbook.domain.syntax.line import quote
from rollbook.domain.table.commands import Command
from rollbook.domain.table.effects import turned_off
from rollbook.domain.table.owed import RollOwed, RollSettled
from rollbook.domain.table.results import Names
from rollbook.domain.table.rules import AnyRules
from rollbook.domain.table.state import GM, AnyTable, Character
from rollbook.domain.views.calls import owed_text
from rollbook.domain.views.notation import dice_text


class ActionFields(Value):
    actions: Mapping[str, str]


def _saved(fact: ActionSaved, names: Names) -> FactView:
    rows = [{"kind": "action", "what": fact.name, "stood_for": fact.steps}]
    if not fact.steps:
        return FactView(
            fact, tr("{name} no longer has the action {action}", name=names[fact.who], action=fact.name), rows=rows
        )
    return FactView(
        fact, rows=rows, setting=worded(quote(f"{fact.name}={fact.steps}"), f"{fact.name} ({dice_text(fact.steps)})")
    )


def _taken_words(fact: ActionTaken, names: Names) -> str:
    name, targets = names[fact.who], listed(names[who] for who in fact.targets)
    if not fact.name:
        return tr("{name} acts on {targets}", name=name, targets=targets) if targets else tr("{name} acts", name=name)
    if targets:
        return tr("{name} uses {action} on {targets}", name=name, action=fact.name, targets=targets)
    return tr("{name} uses {action}", name=name, action=fact.name)


def _taken(fact: ActionTaken, names: Names) -> FactView:
    """An attack's own heading says it all."""
    row: Cells = {"kind": "act", "what": fact.name, "to": ", ".join(names[who] for who in fact.targets)}
    if fact.attacks:
        return FactView(fact, rows=[row])
    return FactView(fact, _taken_words(fact, names), "always", [row], leads=True)


def _owed(fact: RollOwed, names: Names) -> FactView:
    roll = owed_text(fact, names)
    return FactView(fact, tr("call: {roll}", roll=roll), rows=[{"kind": "call", "what": roll}])


def _settled(fact: RollSettled, names: Names) -> FactView:
    name = names[fact.who]
    if fact.skipped:
        return FactView(fact, tr("{name}'s roll for entry {entry} is skipped", name=name, entry=reference(fact.entry)))
    if fact.cause == "hold" and fact.outcome in ("success", "partial"):
        return FactView(fact, tr("{name} keeps hold of {tag}", name=name, tag=fact.tag))
    if fact.cause == "ends" and fact.outcome == "failure":
        return FactView(fact, tr("{name} is still {tag}", name=name, tag=fact.tag))
    return FactView(fact)


def _asked(facts: Sequence[Event], names: Names) -> str | None:
    return next((_taken_words(fact, names) for fact in facts if isinstance(fact, ActionTaken)), None)


def _view(table: AnyTable, character: Character) -> View:
    if character.id == GM:
        return View()
    actions = {action.name: action.steps for action in ACTIONS.of(character).values()}
    return View(
        ActionFields(actions), [Meter(name, text=dice_text(steps), lengthy=True) for name, steps in actions.items()]
    )


def _warnings(rules: AnyRules, table: AnyTable, command: Command, facts: Sequence[Event]) -> Iterator[str]:
    if not (isinstance(command, Act) and ((actor := table.cast[command.who]).down or turned_off(actor, "turn"))):
        return
    if command.targets:
        yield tr("{name} is down, and acted all the same.", name=actor.name)
    elif len(facts) == 1:
        yield tr("{name} is down, and gains nothing from that.", name=actor.name)


WORDING: Wording[Any] = Wording(
    facts={ActionSaved: _saved, ActionTaken: _taken, RollOwed: _owed, RollSettled: _settled},
    label=lambda result: tr("death save") if result.label == DEATH_SAVE_LABEL else None,
    calls={"act": _asked},
    rules={
        "ruled": translatable("The GM ruled on this roll."),
        "fails": translatable("A condition fails this save without a roll."),
    },
    things={
        "actions": translatable("action"),
        "outcomes": translatable("later rolls"),
        "called": translatable("waiting for"),
        "lapsed": translatable("lapsed"),
    },
    view=_view,
    warnings=_warnings,
)
