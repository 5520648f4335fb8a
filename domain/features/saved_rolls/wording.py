"""Saved rolls, in words."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rollbook.domain.features.saved_rolls.rules import RollForgotten, RollSaved, names_in
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import short, tr, translatable
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.text import joined, worded
from rollbook.domain.kernel.value import Value
from rollbook.domain.protocol.wording import FactView, Meter, View, Wording
from rollbook.domain.table.commands import Command
from rollbook.domain.table.evolve import evolve
from rollbook.domain.table.results import Names
from rollbook.domain.table.rules import AnyRules
from rollbook.domain.table.state import GM, AnyTable, Character
from rollbook.domain.views.notation import dice_text


class RollFields(Value):
    rolls: Mapping[str, str]


def _saved(fact: RollSaved, names: Names) -> FactView:
    rows = [{"kind": "saved-roll", "what": fact.name, "stood_for": fact.expression}]
    return FactView(fact, rows=rows, setting=worded(fact.as_typed, fact.name + " " + dice_text(fact.expression)))


def _forgotten(fact: RollForgotten, names: Names) -> FactView:
    phrase = tr("{name} no longer has the saved roll {roll}", name=names[fact.who], roll=fact.name)
    return FactView(fact, phrase, rows=[{"kind": "saved-roll-end", "what": fact.name}])


def _view(table: AnyTable, character: Character) -> View:
    if character.id == GM:
        return View()
    rolls = {saved.name: saved.expression for saved in character.rolls.values()}
    text = joined(", ", [name + " " + dice_text(expression) for name, expression in rolls.items()])
    return View(RollFields(rolls), [Meter(tr("saved rolls"), text=text, lengthy=True)] if rolls else [])


def _missing_stats(rules: AnyRules, table: AnyTable, command: Command, facts: Sequence[Event]) -> Iterator[str]:
    """A warning for each roll just saved that cannot be rolled yet."""
    saved = [fact for fact in facts if isinstance(fact, RollSaved)]
    after = evolve(rules, table, facts) if saved else table
    for fact in saved:
        character = after.cast[fact.who]
        known = {*rules.stats, *character.stats, *character.rolls} - {fold(fact.name)}
        for word in names_in(fact.expression):
            if not any(name.startswith((fold(word), fold(word.replace("_", " ")))) for name in known):
                yield tr(
                    "{roll} uses @{stat}, which is not on the sheet yet. Before rolling it: set WHO {stat}=N",
                    roll=fact.name,
                    stat=short(word),
                )


WORDING: Wording[Any] = Wording(
    facts={RollSaved: _saved, RollForgotten: _forgotten},
    things={"rolls": translatable("saved roll")},
    values={"rolls": dice_text},
    view=_view,
    warnings=_missing_stats,
)
