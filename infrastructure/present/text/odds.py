"""The odds of a line, or of each roller on it."""

from collections.abc import Iterator

from rollbook.domain.views.odds import odds_lines
from rollbook.infrastructure.results import Chances


def chances_lines(chances: Chances) -> Iterator[str]:
    """With a target, a line for each is enough. Without one, the totals are all there is to show."""
    if len(chances.each) < 2:
        yield from odds_lines(chances.odds)
        return
    for name, odds in chances.each:
        first, *rest = odds_lines(odds)
        yield f"{name}: {first}"
        if odds.success is None or odds.targets:
            yield from rest
