"""The rules version that brought each change in how the table behaves. docs/format.md describes them."""

RICH_SHEETS_SINCE = 2
"""Counters and saved rolls, and the health rule."""
STEPS_SINCE = 2
"""`+=` and `-=`."""
EDGES_SINCE = 2
"""`adv` and `dis` are stored as such, and not written into the dice."""
TABLE_DICE_SINCE = 2

HIDDEN_MONSTERS_SINCE = 3
"""A GM's character has a hidden sheet unasked, which hides its dice and wounds too, and may be unseen."""
NO_OVERDRAFT_SINCE = 3
TRUE_HEALING_SINCE = 3
"""Healing records what was really healed, and players' count of a hidden sheet's damage never goes stale."""
DEALERS_SINCE = 3
"""A plain amount of damage or healing can say whose doing it is."""
ACTIONS_SINCE = 3
"""Actions, types of damage, temporary health, the effects of conditions, lists and rolled amounts."""
LINKED_TABLES_SINCE = 3
"""A row of a result table may roll dice, or on a table."""
ABSENT_SHEETS_SINCE = 3
"""The sheet of a player who was removed can be edited."""
