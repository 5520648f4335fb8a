"""Hidden sheets and unseen characters, as the table knows them. The log seals them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from rollbook.domain.chance.chance import Chance
from rollbook.domain.kernel.event import Event, OnSheet, Personal
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.table.commands import Command
from rollbook.domain.table.events import CharacterRenamed
from rollbook.domain.table.mechanism import Mechanism
from rollbook.domain.table.rules import SAFE_DEFAULTS, HouseRule
from rollbook.domain.table.state import AnyTable, Character
from rollbook.domain.table.validity import check_targets

if TYPE_CHECKING:
    from rollbook.domain.table.decide import EntryFacts


class Show(Command, tag="show"):
    who: tuple[int, ...]

    @property
    def since(self) -> int:
        return 3


class SheetHidden(Personal):
    topic = "sheet.hidden/1"
    since = 2


class SheetSealed(OnSheet):
    """Stands for what an entry wrote on a hidden sheet, in a copy that cannot see it."""

    topic = "sheet.sealed/1"
    since = 2


class SheetRevealed(Personal):
    topic = "sheet.revealed/1"
    since = 2


class NameSealed(OnSheet):
    """The name of someone who was added without one, and so is unseen."""

    topic = "name.sealed/1"
    since = 3
    name: str


class NameShown(CharacterRenamed):
    """To the players it is a renaming, from no name."""

    topic = "name.shown/1"
    since = 3

    def holds(self) -> tuple[int, ...]:
        return (self.who,)


def hides_monsters(table: AnyTable) -> bool:
    """Whether one of the GM's characters has a hidden sheet unless its line says otherwise."""
    return table.rules_version >= SAFE_DEFAULTS and table.rules.get("monsters") != "open"


def is_wholly_hidden(table: AnyTable, character: Character) -> bool:
    """Whether all that follows from a sheet is hidden with it, as well as the numbers that are written there."""
    return character.hidden and table.rules_version >= SAFE_DEFAULTS


def _show(facts: "EntryFacts[Any]", command: Show, chance: Chance) -> None:
    check_targets(command.who)
    for character in map(facts.table.sheet, command.who):
        if not character.unseen:
            raise Refusal(tr("The players know of {name} already. To open a sheet: reveal {name}", name=character.name))
        facts.state(NameShown(character.id, "", character.name))


def _changed(table: AnyTable, who: int, **fields: Any) -> AnyTable:
    return table.with_character(replace(table.cast[who], **fields))


def _revealed(table: AnyTable, fact: SheetRevealed) -> AnyTable:
    """A sheet can be revealed after the entry that added it was undone."""
    return _changed(table, fact.who, hidden=False, unseen=False) if fact.who in table.cast else table


def _carry(table: AnyTable, cast: Sequence[Character]) -> list[Event]:
    return [
        *(SheetHidden(each.id) for each in cast if each.hidden),
        *(NameSealed(each.id, each.name) for each in cast if each.unseen and each.name),
        *(SheetSealed(each.id) for each in cast if each.sealed),
    ]


MECHANISM = Mechanism(
    "hidden",
    decide={Show: _show},
    evolve={
        SheetHidden: lambda table, fact: _changed(table, fact.who, hidden=True),
        SheetSealed: lambda table, fact: _changed(table, fact.who, sealed=True),
        SheetRevealed: _revealed,
        NameSealed: lambda table, fact: _changed(table, fact.who, name=fact.name),
        NameShown: lambda table, fact: _changed(table, fact.who, name=fact.name, unseen=False),
    },
    carry=_carry,
    house={"monsters": HouseRule(None, ("hidden", "open"), since=3)},
)
