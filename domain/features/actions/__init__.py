"""Actions: a few steps on a sheet, which take one line from the roll to the hit points."""

from rollbook.domain.syntax.usage import Usage

USAGES = (
    Usage(
        "act WHO... ACTION [adv|dis] [+N[:WHY]...] [damage+=DICE] [ranged] [on WHO...] "
        "[= FACES] [--times N] [--secret]",
        "Attack, cast or rest, with all that follows.",
        "act Ana sword on Ogre",
        'Define one with: set Ana sword="attack d20+5; damage d8+3[slashing]". '
        "The steps are attack, save, damage, heal, tag, untag, set, rest and spend. "
        "Faces go in the order of the steps, with a / between rolls.",
        options=("--times", "--secret"),
        faces=True,
        takes="actions",
        words=("on", "adv", "dis", "ranged"),
        each=True,
        for_seats=True,
        on_turn=True,
        topic="fights",
    ),
)
