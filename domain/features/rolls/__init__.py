"""A roll of any dice."""

from rollbook.domain.syntax.usage import Usage

USAGES = (
    Usage(
        "roll [WHO...] EXPRESSION [adv|dis] [vs TARGET | under TARGET] [on TABLE] [= FACES] [--times N] [--secret]",
        "Roll any dice. No game rule applies.",
        "roll Ana 2d6+3 vs 9",
        "A TARGET is a number, two bands (7/10), @stat, or a name and a stat (Goblin ac). "
        "Several names, party or --times make an entry for each, with a / between their faces.",
        each=True,
        words=("adv", "dis", "vs", "under", "on"),
        faces=True,
        options=("--times", "--secret"),
        takes="dice",
        topic="rolls",
        for_seats=True,
    ),
)
