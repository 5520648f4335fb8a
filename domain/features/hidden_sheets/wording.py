"""Hidden sheets in words."""

from typing import Any

from rollbook.domain.kernel.messages import tr, translatable
from rollbook.domain.kernel.value import Value
from rollbook.domain.protocol.wording import FactView, View, Wording
from rollbook.domain.table.hidden import NameSealed, NameShown, SheetRevealed
from rollbook.domain.table.results import Names
from rollbook.domain.table.state import GM, AnyTable, Character


class Fields(Value):
    hidden: bool
    unseen: bool


def _named(fact: NameSealed, names: Names) -> FactView:
    return FactView(fact, tr("someone unseen is now called {name}", name=fact.name))


def _shown(fact: NameShown, names: Names) -> FactView:
    return FactView(fact, tr("{name} comes into view", name=fact.name), "with a reason")


def _revealed(fact: SheetRevealed, names: Names) -> FactView:
    return FactView(fact, tr("{name}'s sheet is revealed", name=names[fact.who]))


def _view(table: AnyTable, character: Character) -> View:
    return View() if character.id == GM else View(Fields(character.hidden, character.unseen))


WORDING: Wording[Any] = Wording(
    facts={NameSealed: _named, NameShown: _shown, SheetRevealed: _revealed},
    view=_view,
    things={"hidden": translatable("hidden"), "unseen": translatable("unseen")},
)
