"""Exact chances, found by running the real rules down every way the faces can fall."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import product
from typing import Any, TypeVar

from rollbook.domain.chance.chance import Chance
from rollbook.domain.chance.draw import Draw
from rollbook.domain.chance.faces import Die, faces_of, rank
from rollbook.domain.chance.roller import Roller
from rollbook.domain.odds.chances import Odds, summed
from rollbook.domain.resolution.pipeline import Attempt, resolve

T = TypeVar("T")


def walked(attempt: Attempt[Any, Any, Any]) -> Odds:
    return summed(every_way(partial(resolve, attempt)))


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

    def draw(self, side: int, who: Roller) -> Draw:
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


@lru_cache(maxsize=256)
def _ranks(cards: tuple[str, ...]) -> Mapping[str, int]:
    return Counter(map(rank, cards))


class _WalkedDraw(Draw):
    source = "generated"

    def __init__(self, side: int, who: Roller, walk: _Walk) -> None:
        super().__init__(side, who)
        self._walk = walk

    def known_sum(self, dice: Sequence[Die]) -> int:
        return self._walk.choose(_sums(tuple(dice)))

    def next_die(self, die: Die, wanted: str) -> int:
        return self._walk.choose(dict.fromkeys(faces_of(die), 1))

    def next_card(self, left: Sequence[str], wanted: str) -> str:
        return self._walk.choose(_ranks(tuple(left)))
