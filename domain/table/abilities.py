"""Abilities: stats that are kept as modifiers, though stat blocks print them as scores."""

from collections.abc import Collection

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.table.results import Resolved

HIGHEST_MODIFIER = 10


def check_no_score(abilities: Collection[str], stat: str, value: int | str) -> None:
    if fold(stat) in abilities and isinstance(value, int) and value > HIGHEST_MODIFIER:
        raise Refusal(
            tr(
                "{stat}={score} looks like a score, and this game adds {stat} to its rolls. "
                "Set it to the modifier: {stat}={modifier}",
                stat=stat,
                score=value,
                modifier=(value - 10) // 2,
            )
        )


def check_no_score_added(abilities: Collection[str], result: Resolved) -> None:
    """One may have come from an evening under older rules. Inside arithmetic, as in `(@str-10)/2`, it is no term."""
    for tally in result.tallies:
        for term in tally.terms:
            if term.kind == "stat":
                check_no_score(abilities, term.label, term.value)
