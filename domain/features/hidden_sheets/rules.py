"""Hiding a sheet, bringing someone into view, and carrying both into the next evening."""

from collections.abc import Sequence
from typing import Any

from rollbook.domain.chance.chance import Chance
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.table.commands import Command
from rollbook.domain.table.hidden import NameSealed, NameShown, SheetHidden, SheetRevealed, SheetSealed
from rollbook.domain.table.rules import EntryFacts, FeatureRules, HouseRule
from rollbook.domain.table.state import AnyTable, Character
from rollbook.domain.table.validity import check_targets


class Show(Command, tag="show"):
    who: tuple[int, ...]

    @property
    def since(self) -> int:
        return 3


def _show(facts: EntryFacts, command: Show, chance: Chance) -> None:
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


RULES = FeatureRules(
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
