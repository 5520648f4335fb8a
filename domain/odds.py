"""Exact chances, found by running the real rules down every way the faces can fall."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from typing import TypeVar

from rollbook.domain.chance.chance import Chance
from rollbook.domain.chance.draw import Draw
from rollbook.domain.chance.faces import Die, faces_of, rank
from rollbook.domain.events import Event
from rollbook.domain.results import Resolved, last_result
from rollbook.domain.table import Character
from rollbook.domain.value import Value

T = TypeVar("T")

Patience = Callable[[], None]
"""Called all through a long working; it refuses when time is up."""


class Odds(Value):
    success: Fraction | None
    totals: Mapping[int, float]
    """For the histogram. They fall short of 1 by the rolls with no total and the tail of an open one."""
    critical: Fraction = Fraction(0)
    fumble: Fraction = Fraction(0)
    others: tuple[tuple[str, "Odds"], ...] = ()
    """The same roll played otherwise, such as with a chip."""


def summed(ways: Iterable[tuple[Fraction, Sequence[Event]]]) -> Odds:
    results = [(chance, result) for chance, events in ways if (result := last_result(events))]
    totals: dict[int, float] = defaultdict(float)
    for chance, result in results:
        if result.side.total is not None:
            totals[result.side.total] += chance

    def share(holds: Callable[[Resolved], bool]) -> Fraction:
        return sum((chance for chance, result in results if holds(result)), Fraction(0))

    judged = any(result.outcome == "success" or result.target is not None or result.against for _, result in results)
    return Odds(
        success=share(lambda result: result.outcome == "success") if judged else None,
        totals=totals,
        critical=share(lambda result: result.critical),
        fumble=share(lambda result: result.fumble),
    )


def every_way(play: Callable[[Chance], T]) -> Iterator[tuple[Fraction, T]]:
    """Run `play` once for each way its faces can fall. It must not be open-ended."""
    path: list[int] = []
    while True:
        walk = _Walk(path)
        outcome = play(Chance(walk))
        yield Fraction(walk.weight, walk.whole), outcome
        while path and path[-1] + 1 == walk.widths[len(path) - 1]:
            path.pop()
        if not path:
            return
        path[-1] += 1


class _Walk:
    """Follows `path` through the choices met, taking the first of each beyond its end."""

    fresh = True

    def __init__(self, path: list[int]) -> None:
        self.path = path
        self.widths: list[int] = []
        self.weight = self.whole = 1

    def draw(self, side: int, who: Character) -> Draw:
        return _WalkedDraw(side, who, self)

    def make_way(self, side: int) -> None:
        pass

    def choose(self, weights: Mapping[T, int]) -> T:
        if len(self.widths) == len(self.path):
            self.path.append(0)
        choice = list(weights)[self.path[len(self.widths)]]
        self.widths.append(len(weights))
        self.weight *= weights[choice]
        self.whole *= sum(weights.values())
        return choice


@cache
def _sums(dice: tuple[Die, ...]) -> Mapping[int, int]:
    return Counter(map(sum, product(*map(faces_of, dice))))


class _WalkedDraw(Draw):
    source = "generated"

    def __init__(self, side: int, who: Character, walk: _Walk) -> None:
        super().__init__(side, who)
        self._walk = walk

    def known_sum(self, dice: Sequence[Die]) -> int:
        return self._walk.choose(_sums(tuple(dice)))

    def next_die(self, die: Die, wanted: str) -> int:
        return self._walk.choose(dict.fromkeys(faces_of(die), 1))

    def next_card(self, left: Sequence[str], wanted: str) -> str:
        return self._walk.choose(Counter(map(rank, left)))
