"""Abilities: stats that are kept as modifiers, though stat blocks print them as scores."""

from rollbook.domain.games.files.definition import Definition
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold

HIGHEST_MODIFIER = 10


def check_no_score(game: Definition, stat: str, value: int | str) -> None:
    if game.check and fold(stat) in game.check.abilities and isinstance(value, int) and value > HIGHEST_MODIFIER:
        raise Refusal(
            tr(
                "{stat}={score} looks like a score, and this game adds {stat} to its rolls. "
                "Set it to the modifier: {stat}={modifier}",
                stat=stat,
                score=value,
                modifier=(value - 10) // 2,
            )
        )
