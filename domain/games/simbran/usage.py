"""How this game's commands are typed. `--help` reads it without loading the game."""

from rollbook.domain.syntax.usage import Usage

USAGES = (
    Usage(
        "check WHO... ABILITY [unowned] [MODIFIER]... [hidden=N] [vs N] [= FACES] [--times N] [--secret]",
        "Roll an open d100 and add the ability.",
        "check Bruno climb +10 vs 100 = 96 47",
        faces=True,
        options=("--times", "--secret"),
        each=True,
        takes="sides",
        for_seats=True,
    ),
    Usage(
        "improve WHO ABILITY EXPRESSION [= FACES] [--new]",
        "Roll an earned improvement.",
        "improve Bruno climb 1d4",
        faces=True,
        options=("--new",),
        takes="sides",
    ),
    Usage(
        "table NAME (FILE [--encoding NAME] | FROM[-TO]:RESULT[:yes|no]...)",
        "Put a result table on record.",
        "table general 1:nothing:no 76:half:no 111:done:yes",
        "Checks read it, and so does: roll on general",
        options=("--encoding",),
        takes="nothing",
    ),
)
