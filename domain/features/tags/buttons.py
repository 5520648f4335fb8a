"""Setting and clearing tags on the GM's screen."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from rollbook.domain.features.tags.state import TAGS
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.value import replace
from rollbook.domain.language.offers import naming
from rollbook.domain.protocol.buttons import Blank, Button, Buttons, Choice, Form
from rollbook.domain.syntax.line import quote
from rollbook.domain.table.rules import AnyRules
from rollbook.domain.table.state import GM, AnyTable, Character
from rollbook.domain.table.versions import ACTIONS_SINCE


def _forms(rules: AnyRules, table: AnyTable, chosen: Sequence[Character]) -> Iterator[Form]:
    if chosen[0].id == GM:
        return
    who = naming(table, chosen)
    setting = (
        Blank("word", tr("Condition"), needed=True),
        Blank("number", tr("For turns"), width="short"),
    )
    adding = Button(tr("Add the condition"), f"tag {who}", "*")
    clearing = [
        Button(f"{tag} ×", f"untag {who} {quote(tag)}", style="pill", name=tr("Clear {tag}", tag=tag))
        for tag in dict.fromkeys(tag.name for each in chosen for tag in TAGS.of(each).values())
    ]
    yield Form("card", (*setting, adding, *clearing), id="tagging")
    if table.rules_version >= ACTIONS_SINCE:
        blanks: tuple[Blank | Button, ...] = (
            *setting,
            *_lasting(table),
            *_effects(rules),
            replace(adding, style="primary"),
        )
        yield Form("drawer", blanks, tr("A condition with effects"), "afflicting", rank=-1)


def _lasting(table: AnyTable) -> Iterator[Blank]:
    names = tuple(Choice(each.name, quote(each.name)) for each in table.known if not each.removed)
    yield Blank("choice", tr("Or until the turn of"), "until ", names)
    yield Blank("choice", tr("Held by"), "held by ", names)


def _effects(rules: AnyRules) -> Iterator[Blank]:
    """Those that count in this game."""
    change = partial(Blank, "change", width="short", hint="±")
    edges = (Choice(tr("advantage"), "adv"), Choice(tr("disadvantage"), "dis"))
    yield change(tr("To checks"), "check")
    yield change(tr("To attacks"), "attack")
    yield change(tr("To damage"), "damage")
    if defence := rules.fights.defence:
        yield change(tr("To {stat}", stat=defence), defence)
        yield change(tr("To saves"), "save")
        yield Blank("choice", tr("Their attacks have"), "attack=", edges)
        yield Blank("choice", tr("Attacks on them have"), "attacked=", edges)
    if not rules.blow:
        yield Blank("word", tr("Resists"), "resist+=")
    yield Blank("word", tr("Damage each turn"), "each-turn=damage ", width="short")
    if rules.save:
        yield Blank("word", tr("Ends on a save with"), "ends=save ", width="short")
        yield Blank("number", tr("Number to reach"), width="short", shape=" vs {}")
    yield Blank("tick", tr("Loses their turns"), "turn=off")


def _buttons(rules: AnyRules) -> Buttons[Any]:
    return Buttons(forms=partial(_forms, rules))


BUTTONS = _buttons
