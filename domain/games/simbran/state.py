"""What a Simbran table keeps beside the sheets."""

from collections.abc import Mapping

from rollbook.domain.games.simbran.commands import Ability
from rollbook.domain.games.simbran.events import TableDiceSet, TableSet
from rollbook.domain.kernel.value import Value
from rollbook.domain.table.state import Table


class SimbranState(Value):
    """What the GM has supplied, and the improvement rolls still to be made."""

    tables: Mapping[str, TableSet]
    earned: Mapping[int, Mapping[Ability, int]]
    dice: Mapping[str, TableDiceSet] = {}


SimbranTable = Table[SimbranState]
