from rollbook.domain.language.usage import Usage

USAGES = (
    Usage(
        "check SIDE [keep=high|low] [vs N] [= CARDS] [--secret]",
        "Draw three cards and keep the middle one.",
        "check Ana stealth -1:dark vs 12 = 9 3 5",
        "A SIDE is a name, then any stats and modifiers (+2:why).",
    ),
    Usage(
        "chip WHO [high|low] [= CARD] [--on N] [--rejudge]",
        "Pay a chip to keep another card of the open check.",
        "chip Ana",
    ),
    Usage("joker WHO face|succeed|fail [--on N] [--rejudge]", "Spend a held Joker.", "joker Ana face"),
    Usage("damage WHO... (N | Nd6+N) [= CARDS]", "Mark damage: a card for each d6, less 4.", "damage Ogre 2d6+1"),
    Usage("grant WHO N", "Give or take chips.", "grant Ana 1"),
)
