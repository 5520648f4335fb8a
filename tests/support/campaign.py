"""Three evenings with all that a page must help its reader through: a new name, corrections, a dispute and a fight."""

from support.fight import FIGHT

FIRST = (
    *FIGHT,
    "scene The flooded stair",  # 22
    "note Łukasz’s lantern gutters. Somebody mutters about entry 5.",
    "roll Ana d20+@str+2[rope] vs 15 = 9 # climbing out",  # 24
    "roll Byron 4dF vs 1 = + + 0 -",
    "dispute 24 --by Byron # she had no rope",  # 26
    "amend 24 roll Ana d20+@str vs 15 # climbing out",
    "ruling 24 success # the wall is rough",  # 28
    "roll Byron 4d6kh3 = 1 4 5 6",
    "undo",  # 30
    "roll Goblin2 stab vs Byron ac = 15 17",
    "damage Byron d6+2 by Goblin2 = 3",  # 32
    "end",
)
SECOND = (
    "new ford --after cave",
    "rename Ana Ane",
    "scene At the ford",  # 3
    "roll Ane sword vs 12 = 14 # cutting the ferry loose",
    "roll on loot = 5",
    "note --secret The ferryman is the traitor.",  # 6
    "end",
)
THIRD = ("new tower --after ford", "scene The bell tower", "roll Ane d20 vs 10 = 1", "roll Byron d20 vs 10 = 20")
CAMPAIGN = (*FIRST, *SECOND, *THIRD)
