"""Tables to roll on."""

from rollbook.domain.syntax.usage import Usage

USAGES = (
    Usage(
        "table NAME (FILE [--encoding NAME] | like TABLE | RANGE:RESULT...)",
        "Put a result table on record.",
        "table loot 1-4:coins 5-6:gem",
        "Roll on it with: roll on loot. In a row, {2d6} rolls dice, {gems} rolls on that table, and {again} on this.",
        options=("--encoding",),
        takes="nothing",
        topic="rolls",
    ),
)
