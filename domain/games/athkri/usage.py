"""How this game's commands are typed. `--help` reads it without loading the game."""

from rollbook.domain.syntax.usage import Usage

USAGES = (
    Usage(
        "check SIDE [keep=high|low] [vs N] [= CARDS] [--times N] [--secret]",
        "Draw three cards and keep the middle one.",
        "check Ana stealth -1:dark vs 12 = 9 3 5",
        "A SIDE is a name, then any stats and modifiers (+2:why). Several names, or party, make a check for each.",
        faces=True,
        options=("--times", "--secret"),
        each=True,
        takes="sides",
        for_seats=True,
    ),
    Usage(
        "chip WHO [high|low] [= CARD] [--on N] [--rejudge]",
        "Pay a chip to keep another card of the open check.",
        "chip Ana",
        faces=True,
        options=("--on", "--rejudge"),
        for_seats=True,
    ),
    Usage(
        "joker WHO face|succeed|fail [--on N] [--rejudge]",
        "Spend a held Joker.",
        "joker Ana face",
        options=("--on", "--rejudge"),
        for_seats=True,
    ),
    Usage(
        "damage WHO... (N | Nd6+N [by WHO]) [= CARDS]",
        "Mark damage: a card for each d6, less 4.",
        "damage Ogre 2d6+1",
        "@stat comes from the sheet of by, as in: damage Ogre 2d6+@strength by Ana",
        words=("by",),
        faces=True,
    ),
    Usage("grant WHO... N", "Give or take chips.", "grant Ana 1", each=True),
)
