"""Jaun Zuria's sheets, and its order of turns."""

from collections.abc import Mapping

from rollbook.domain.chance.tally import Term
from rollbook.domain.games.zuria.events import ArmourWorn, Boxes, Place
from rollbook.domain.games.zuria.lists import USUAL_TRACK, Weapon
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.table.state import Table

NO_MARKS: Boxes = (0, 0, 0, 0, 0)


class Sheet(Value):
    track: Boxes = USUAL_TRACK
    marks: Boxes = NO_MARKS
    since: tuple[int, ...] = NO_MARKS
    """The entry at which each level got its first mark."""
    fallen: bool = False
    resting: bool = False
    help: int = 0
    language: tuple[Term, ...] = ()
    """Modifiers waiting for the character's own next open check or attack."""
    traits: tuple[str, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    armour: tuple[ArmourWorn, ...] = ()


class Order(Value):
    places: tuple[Place, ...]
    turn: int | None = None
    round: int = 0
    helped: frozenset[int] = frozenset()
    """Who has used a help point this round."""


class ZuriaState(Value):
    sheets: Mapping[int, Sheet]
    order: Order | None = None

    def sheet(self, who: int) -> Sheet:
        return self.sheets.get(who, _UNTOUCHED)

    def changed(self, who: int, **changes: object) -> "ZuriaState":
        return replace(self, sheets={**self.sheets, who: replace(self.sheet(who), **changes)})


_UNTOUCHED = Sheet()
ZuriaTable = Table[ZuriaState]
