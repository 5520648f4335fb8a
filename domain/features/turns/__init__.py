"""Initiative, and the order of turns."""

from rollbook.domain.syntax.usage import Usage

USAGES = (
    Usage(
        "initiative [WHO... | WHO=N...] [with EXPRESSION|cards] [--join | --end] [= FACES]",
        "Set the order of turns.",
        "initiative with d20+@dex",
        options=("--join", "--end"),
        faces=True,
        words=("with", "cards"),
        topic="fights",
    ),
    Usage("next", "Pass the turn.", "next", takes="nothing", topic="fights"),
)
