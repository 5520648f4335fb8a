"""Taking an action from a page, and giving one to a character."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from rollbook.domain.features.actions.rules import ACTIONS, actions_of
from rollbook.domain.features.actions.steps import AttackStep, DamageStep, RestStep, SaveStep, SpendStep, steps_in
from rollbook.domain.kernel.messages import tr
from rollbook.domain.language.offers import naming
from rollbook.domain.protocol.buttons import Blank, Button, Buttons, Choice, Form, Offer
from rollbook.domain.syntax.line import quote
from rollbook.domain.table.rules import AnyRules
from rollbook.domain.table.state import GM, AnyTable, Character
from rollbook.domain.table.versions import ACTIONS_SINCE


def _offers(rules: AnyRules, table: AnyTable, character: Character) -> Iterator[Offer]:
    """One of the game's own that hurts nobody, such as a rest, takes no target."""
    for key, action in actions_of(rules, table, character).items() if character.id != GM else ():
        steps, is_own = steps_in(action.steps), key in ACTIONS.of(character)
        is_hostile = any(isinstance(step, AttackStep | SaveStep | DamageStep) for step in steps)
        if not is_own and any(isinstance(step, SpendStep) and step.counter not in character.stats for step in steps):
            continue
        yield Offer(
            "versus" if any(isinstance(step, AttackStep) for step in steps) else "area",
            action.name,
            f"act {quote(character.name)} {quote(action.name)}",
            joiner="on" if is_own or is_hostile else "",
            is_hostile=is_hostile,
            needs_leave=any(isinstance(step, RestStep) for step in steps),
        )


def _forms(rules: AnyRules, table: AnyTable, chosen: Sequence[Character]) -> Iterator[Form]:
    if chosen[0].id == GM or table.rules_version < ACTIONS_SINCE:
        return
    if len(chosen) == 1:
        own = ACTIONS.of(chosen[0]).values()
        yield Form(
            "sheet", tuple(Blank("word", each.name, f"{each.name}=", value=each.steps, width="wide") for each in own)
        )
    save = Button(tr("Give the action"), f"set {naming(table, chosen)}", "*", style="primary")
    yield Form("drawer", (*_blanks(rules, chosen[0]), save), tr("Give an action"), "arming", rank=-1)


def _blanks(rules: AnyRules, character: Character) -> Iterator[Blank]:
    """In the order of the steps. Those that the game cannot play are left out."""
    step = partial(Blank, "words", width="short")
    stats = dict.fromkeys([*rules.abilities, *(each.name for each in character.stats.values() if each.maximum is None)])
    checks = tuple(Choice(name, name) for name in stats if name != rules.fights.defence)
    counters = tuple(Choice(each.name, quote(each.name)) for each in character.stats.values() if each.maximum)
    yield Blank("word", tr("Action's name"), needed=True)
    if len(counters) > 1:
        yield Blank("choice", tr("It uses up"), choices=counters, shape="; spend {}")
    if rules.check and not rules.fights.defence:
        yield Blank("choice", tr("Rolled with"), choices=checks, shape="; check {}")
        yield step(tr("Against"), shape=" vs {}")
    elif not rules.own_rolls:
        yield step(tr("Attack roll"), hint="d20+5", shape="; attack {}")
        yield step(tr("Against"), hint=rules.fights.defence or "12", shape=" vs {}")
    if rules.save:
        yield Blank("choice", tr("Targets save with"), choices=checks, shape="; save {}")
        yield Blank("number", tr("Number to reach"), width="short", shape=" vs {}")
    yield step(tr("Damage"), hint="3" if rules.own_rolls == "cards" else "d8+3", shape="; damage {}")
    if not rules.own_rolls:
        yield Blank("words", tr("Type of damage"), shape="[{}]")
    if rules.save:
        yield Blank("tick", tr("Half on a save"), "half", shape=" {}")
    yield step(tr("Healing"), hint="2d4+2", shape="; heal {}")
    yield Blank("words", tr("Condition"), shape='; tag "{}"')
    yield Blank("number", tr("For turns"), width="short", shape=" {}")


def _buttons(rules: AnyRules) -> Buttons[Any]:
    return Buttons(partial(_offers, rules), partial(_forms, rules))


BUTTONS = _buttons
