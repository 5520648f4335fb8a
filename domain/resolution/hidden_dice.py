"""Dice whose number or size a hidden sheet gives. Their faces would tell of it, so they are sealed too."""

from rollbook.domain.dice.expression import StatName, dice_in, nodes_in
from rollbook.domain.resolution.expressions import dice_for
from rollbook.domain.table.state import AnyTable, Character
from rollbook.domain.table.versions import HIDDEN_MONSTERS_SINCE


def are_dice_hidden(table: AnyTable, roller: Character, text: str, *, is_saved: bool) -> bool:
    """`is_saved` says that a saved roll is written out in `text`. A lone d20 is what anyone would roll."""
    if not roller.hidden or table.rules_version < HIDDEN_MONSTERS_SINCE:
        return False
    dice = dice_in(dice_for(table, text))
    if any(isinstance(node, StatName) for each in dice for node in nodes_in(each)):
        return True
    return is_saved and [(each.count, each.die, each.is_plain) for each in dice] not in ([], [(1, 20, True)])
