"""The facts about hidden sheets and unseen characters. The log seals what they hide."""

from rollbook.domain.kernel.event import OnSheet, Personal
from rollbook.domain.table.events import CharacterRenamed
from rollbook.domain.table.state import AnyTable, Character
from rollbook.domain.table.versions import HIDDEN_MONSTERS_SINCE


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
    return table.rules_version >= HIDDEN_MONSTERS_SINCE and table.rules.get("monsters") != "open"


def is_wholly_hidden(table: AnyTable, character: Character) -> bool:
    """Whether all that follows from a sheet is hidden with it, as well as the numbers that are written there."""
    return character.hidden and table.rules_version >= HIDDEN_MONSTERS_SINCE
