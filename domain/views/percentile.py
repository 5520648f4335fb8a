"""Where some dice and cards fell, among all the ways that they could have fallen.

A face scores the share of its die or deck that lies below it, less the share above, so a d100 weighs no more than a d6.
The percentile is that of the total score. Half of a tie counts as below (the mid-p), so that the middle is 50.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache, reduce
from operator import or_
from statistics import NormalDist

from rollbook.domain.kernel.value import Value

MOST_WORK = 100_000
"""The multiplications that an exact answer may take."""
_FINEST_SCALE = 10_000


class FairDie(Value):
    size: int

    @property
    def outcomes(self) -> int:
        return self.size

    def score(self, place: int) -> int:
        """In parts of `size`, for the face with `place` others below it."""
        return 2 * place - (self.size - 1)

    def ways(self) -> Mapping[int, int]:
        return dict.fromkeys(map(self.score, range(self.size)), 1)

    def cumulants(self) -> tuple[float, float, float]:
        return (1 - self.size**-2) / 3, 0.0, -(1 - self.size**-4) * 2 / 15


class FairHand(Value):
    """Cards drawn together, none put back."""

    deck: tuple[int, ...]
    """The value of each card that there was to draw."""
    cards: int

    @property
    def size(self) -> int:
        return len(self.deck)

    @property
    def outcomes(self) -> int:
        return len(self.ways())

    def score(self, value: int) -> int:
        """In parts of `size`."""
        return sum((other < value) - (other > value) for other in self.deck)

    def ways(self) -> Mapping[int, int]:
        return _hand_ways(self)

    def cumulants(self) -> tuple[float, float, float]:
        ways = self.ways()
        second, third, fourth = (
            sum(score**power * times for score, times in ways.items()) / sum(ways.values()) / self.size**power
            for power in (2, 3, 4)
        )
        return second, third, fourth - 3 * second**2


Throw = FairDie | FairHand


@lru_cache(maxsize=1024)
def _hand_ways(hand: FairHand) -> Mapping[int, int]:
    ways = Counter({(0, 0): 1})
    for value, copies in Counter(hand.deck).items():
        score = hand.score(value)
        for (held, total), times in list(ways.items()):
            for more in range(1, min(copies, hand.cards - held) + 1):
                ways[held + more, total + more * score] += times * math.comb(copies, more)
    return {total: times for (held, total), times in ways.items() if held == hand.cards}


def percentile(scored: Iterable[tuple[Throw, int]]) -> float:
    """From 0 to 100, for throws each with its score."""
    throws: Counter[Throw] = Counter()
    scores: Counter[int] = Counter()
    for throw, score in scored:
        if throw.size > 1:
            throws[throw] += 1
            scores[throw.size] += score
    total = sum((Fraction(score, size) for size, score in scores.items()), Fraction())
    if throws.total() == 1 and isinstance(next(iter(throws)), FairDie):
        return float(50 * (1 + total))
    exact = _exactly(throws, total)
    return _nearly(throws, float(total)) if exact is None else exact


def _exactly(throws: Counter[Throw], total: Fraction) -> float | None:
    if throws.total() ** 2 > MOST_WORK:
        return None
    scale = math.lcm(*(throw.size for throw in throws))
    if scale <= _FINEST_SCALE and _is_too_much(throws, scale):
        return None
    ways, work = {0: 1}, 0
    for throw in throws.elements():
        work += len(ways) * throw.outcomes
        if work > MOST_WORK:
            return None
        before, ways = ways, {}
        for score, times in throw.ways().items():
            step = score * scale // throw.size
            for reached, often in before.items():
                ways[reached + step] = ways.get(reached + step, 0) + often * times
    seen = int(total * scale)
    below = sum(times for score, times in ways.items() if score < seen)
    return 50 * (2 * below + ways.get(seen, 0)) / sum(ways.values())


def _is_too_much(throws: Counter[Throw], scale: int) -> bool:
    """Counts the work without doing it. Each total that can be reached is one bit."""
    reached, work = 1, 0
    for throw in throws.elements():
        work += reached.bit_count() * throw.outcomes
        if work > MOST_WORK:
            return True
        reached = reduce(or_, [reached << shift for shift in _shifts(throw, scale)])
    return False


@lru_cache(maxsize=1024)
def _shifts(throw: Throw, scale: int) -> list[int]:
    lowest = min(throw.ways())
    return [(score - lowest) * scale // throw.size for score in throw.ways()]


def _nearly(throws: Counter[Throw], total: float) -> float:
    """The normal curve, with Edgeworth's corrections for skew and for short tails."""
    each = [[times * cumulant for cumulant in throw.cumulants()] for throw, times in throws.items()]
    variance, third, fourth = map(math.fsum, zip(*each, strict=True))
    if not variance:
        return 50.0
    z, normal = total / math.sqrt(variance), NormalDist()
    correction = third / variance**1.5 / 6 * (z**2 - 1) + fourth / variance**2 / 24 * (z**3 - 3 * z)
    return 100 * min(1.0, max(0.0, normal.cdf(z) - normal.pdf(z) * correction))
