"""Tables to roll on."""

from rollbook.domain.syntax.usage import Usage

USAGES = (
    Usage(
        "table NAME (FILE [--encoding NAME] | RANGE:RESULT...)",
        "Put a result table on record.",
        "table loot 1-4:coins 5-6:gem",
        "Roll on it with: roll on loot",
        options=("--encoding",),
        takes="nothing",
        topic="rolls",
    ),
)
