"""Damage and healing, and the stat that they come off."""

from rollbook.domain.syntax.usage import Usage

USAGES = (
    Usage(
        "damage WHO... (N | EXPRESSION) [by WHO] [--for N] [= FACES]",
        "Mark damage, or roll it and mark it.",
        "damage Ana 3",
        "@stat comes from the sheet of by, as in: damage Ogre 2d6+@str by Ana. A label is a type, as in 9[fire]. "
        "With --for N, it counts only while roll N keeps its outcome.",
        faces=True,
        words=("by",),
        topic="fights",
    ),
    Usage(
        "heal WHO... (N | EXPRESSION) [by WHO] [= FACES]",
        "Clear damage.",
        "heal Ana 2",
        faces=True,
        words=("by",),
        topic="fights",
    ),
)
