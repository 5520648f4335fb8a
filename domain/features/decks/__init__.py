"""Decks of named cards, and hands."""

from rollbook.domain.syntax.usage import Usage

USAGES = (
    Usage(
        "deck NAME (poker|poker54|spanish|tarot | FILE [--encoding NAME] | like DECK | CARD,CARD,...)",
        "Put a deck on record.",
        "deck action poker54",
        options=("--encoding",),
        takes="nothing",
        topic="cards",
    ),
    Usage(
        "draw [WHO...] [N] [from DECK] [= CARDS]",
        "Draw cards into a hand, or turn them up.",
        "draw Ana 2",
        faces=True,
        words=("from",),
        topic="cards",
    ),
    Usage(
        "deal [WHO...] [N] [from DECK] [= CARDS]",
        "The same as draw.",
        "deal party 5",
        faces=True,
        words=("from",),
        topic="cards",
    ),
    Usage(
        "discard WHO (CARD... | all) [from DECK]",
        "Put cards from a hand on the discards.",
        "discard Ana 7h",
        words=("all",),
        topic="cards",
        for_seats=True,
    ),
    Usage(
        "give WHO (CARD... | N STAT | GEAR) to WHO [from DECK]",
        "Hand over cards, an amount such as 5 gold, or a piece of gear.",
        "give Ana Ks to Bo",
        words=("to",),
        topic="cards",
        for_seats=True,
    ),
    Usage(
        "shuffle [DECK] [--all]",
        "Return the discards; with --all, the hands too.",
        "shuffle",
        options=("--all",),
        takes="nothing",
        topic="cards",
    ),
)
