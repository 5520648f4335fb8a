"""Hidden sheets in words."""

from collections.abc import Sequence
from typing import Any

from rollbook.domain.games.protocol import View, Wording
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr, translatable
from rollbook.domain.kernel.value import Value
from rollbook.domain.log.hidden_index import changed_by_hand
from rollbook.domain.table.hidden import NameSealed, NameShown, SheetRevealed, SheetSealed
from rollbook.domain.table.results import Names
from rollbook.domain.table.state import GM, AnyTable, Character


class Fields(Value):
    hidden: bool
    unseen: bool


def _tell(fact: Event, names: Names) -> str | None:
    match fact:
        case NameSealed(_, name):
            return tr("someone unseen is now called {name}", name=name)
        case NameShown(_, _, name):
            return tr("{name} comes into view", name=name)
        case SheetRevealed(who):
            return tr("{name}'s sheet is revealed", name=names[who])
    return None


def changes_unseen(facts: Sequence[Event], names: Names) -> list[str]:
    """What players are told of a change to a sheet that they cannot see."""
    sealed = [fact.who for fact in facts if isinstance(fact, SheetSealed)]
    changed = changed_by_hand(tuple(facts), sealed) if sealed else []
    return [tr("{name}'s hidden sheet was changed", name=names[who]) for who in changed]


def _view(table: AnyTable, character: Character) -> View:
    return View() if character.id == GM else View(Fields(character.hidden, character.unseen))


WORDING: Wording[Any] = Wording(
    tell=_tell, view=_view, things={"hidden": translatable("hidden"), "unseen": translatable("unseen")}
)
