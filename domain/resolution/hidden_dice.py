"""Dice whose number or size a hidden sheet gives. Their faces would tell of it, so they are sealed too."""

from rollbook.domain.chance.tally import Tally
from rollbook.domain.dice.expression import StatName, Sum, dice_in, nodes_in
from rollbook.domain.kernel.value import replace
from rollbook.domain.table.rules import SAFE_DEFAULTS
from rollbook.domain.table.state import AnyTable


def with_dice_hidden(table: AnyTable, tally: Tally, dice: Sum, *, is_saved: bool) -> Tally:
    """`is_saved` says that a saved roll is written out in `dice`."""
    if table.rules_version >= SAFE_DEFAULTS and table.character(tally.who).hidden and _tell_of_it(dice, is_saved):
        return replace(tally, hidden="faces")
    return tally


def _tell_of_it(expression: Sum, is_saved: bool) -> bool:
    """A lone d20 is what anyone would roll."""
    dice = dice_in(expression)
    if any(isinstance(node, StatName) for each in dice for node in nodes_in(each)):
        return True
    return is_saved and [(each.count, each.die, each.is_plain) for each in dice] not in ([], [(1, 20, True)])
