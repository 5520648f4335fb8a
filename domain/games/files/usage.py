"""How a file game's check is typed. `--help` reads it without loading the game."""

from rollbook.domain.syntax.usage import Usage

SYSTEMS = ("d20", "2d6", "d100", "fate", "pool", "wild", "degrees", "challenge", "duality", "sixes")
"""The games that come with Rollbook as files."""

USAGES = (
    Usage(
        "check WHO... [STAT...] [+N[:WHY]...] [adv|dis] [vs TARGET | under TARGET | vs WHO STAT...] "
        "[= FACES] [--times N] [--secret]",
        "Roll the game's own dice, with those stats and modifiers.",
        "check Ana stealth -1:dark",
        "A TARGET, typed as for roll, takes the place of the game's own. +1d4 adds dice. "
        "In d100, bonus and penalty each add a tens die. "
        "Several names, or party, make a check for each.",
        faces=True,
        options=("--times", "--secret"),
        each=True,
        takes="sides",
        words=("adv", "dis", "vs", "under"),
        for_seats=True,
    ),
)
