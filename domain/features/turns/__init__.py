"""Initiative, and the order of turns."""

from rollbook.domain.syntax.usage import Usage

USAGES = (
    Usage(
        "initiative [WHO... | WHO=N...] [together] [with EXPRESSION|cards] [--join | --end] [= FACES]",
        "Set the order of turns.",
        "initiative with d20+@dex",
        "Naming only some of those in the order moves them. together gives the names before it one roll and one turn.",
        options=("--join", "--end"),
        faces=True,
        words=("with", "cards", "together"),
        each_called=True,
        topic="fights",
    ),
    Usage("next", "Pass the turn.", "next", takes="nothing", topic="fights", for_seats=True, on_turn=True),
)
