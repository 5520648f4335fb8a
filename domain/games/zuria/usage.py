"""How this game's commands are typed. `--help` reads it without loading the game."""

from rollbook.domain.syntax.usage import Usage

_SIDE = "A SIDE is a name, then any attributes, modifiers (+2:why), help=2|3, hinder=1|2 and language=4/5."

USAGES = (
    Usage(
        "check SIDE [vs N|LADDER|SIDE] [= FACES] [--times N] [--secret]",
        "Roll four Fate dice and add attributes.",
        "check Malen perception help=2:stubborn vs high = +-0+",
        f"{_SIDE} Several names, or party, make a check for each.",
        faces=True,
        options=("--times", "--secret"),
        each=True,
        takes="sides",
        for_seats=True,
    ),
    Usage(
        "attack SIDE [ranged] [weapon=NAME] vs SIDE [unaware=N] [guard] [covered] [= FACES]",
        "Fight, and mark the damage.",
        "attack Malen weapon=branch vs Wolf = ++0+ / -000",
        _SIDE,
        faces=True,
        takes="sides",
        for_seats=True,
        on_turn=True,
    ),
    Usage(
        "initiative [SIDE... | --join SIDE | --end] [= FACES]",
        "Roll for the order of turns.",
        "initiative Malen +2 Andoni Goblin1-3",
        faces=True,
        options=("--join", "--end"),
        takes="sides",
    ),
    Usage("next", "Pass the turn.", "next", takes="nothing", for_seats=True, on_turn=True),
    Usage(
        "damage WHO... N [direct] [guard] [covered]",
        "Mark damage, less resistance and armour.",
        "damage Malen 4 guard",
    ),
    Usage("heal WHO... N", "Clear boxes, from the worst down.", "heal Malen 2"),
    Usage("revive WHO", "Use the magic comb on the fallen.", "revive Malen"),
    Usage("wake WHO", "End a revived character's rest.", "wake Malen"),
    Usage(
        "language WHO... (RIGHT/ASKED | QUESTION=yes|no...)",
        "Record language questions between rolls.",
        "language Malen 4/5",
        "The questions are register, intent, sequence, function and stance, as in: language Malen register=yes "
        "intent=no. On a roll: language=register:yes,intent:no",
        each=True,
    ),
    Usage(
        "equip WHO... (weapon NAME [N | SIZE HARDNESS KIND] [MODIFIER] | armour partial|torso|full N|none)",
        "Take up a weapon or armour.",
        "equip Malen weapon sword 3 -1",
    ),
    Usage("grant WHO... N", "Give or take help points.", "grant Malen 1", each=True),
)
