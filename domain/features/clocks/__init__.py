"""Clocks, which fill as something draws near."""

from rollbook.domain.syntax.usage import Usage

USAGES = (
    Usage(
        "clock NAME (SIZE | +N | -N | --end)",
        "Start, move or end a clock.",
        "clock alarm 6",
        options=("--end",),
        takes="nothing",
        topic="story",
    ),
)
