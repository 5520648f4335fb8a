"""The exact spread of an expression's totals.

An open-ended roll has no last total, so totals from some cap upward are lumped into one span that
runs to infinity. The cap is raised until no span straddles the target, and the answer is then exact.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial
from typing import assert_never

from rollbook.domain.chance.faces import FATE, faces_of
from rollbook.domain.dice.expression import (
    OPEN_HIGH,
    ROUNDINGS,
    Condition,
    Dice,
    Exact,
    Group,
    Node,
    Number,
    Rounded,
    StatName,
    Stats,
    Sum,
    apply,
)
from rollbook.domain.dice.sizes import sized
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.odds.chances import Odds, Patience, too_large
from rollbook.domain.odds.keeping import kept_of_alike, kept_of_several
from rollbook.domain.odds.spreads import Bound, Span, Spread, add, check_room, combine, times

Pool = tuple[tuple[int, ...], int]
"""The dice picked out for keeping or dropping, and what the others have scored."""

_LARGEST_SHOWN = 10**100


def expression_odds(expression: Sum, target: int | None, stats: Stats, patience: Patience) -> Odds:
    spread = _deep_enough(sized(expression, stats), target, stats, patience)
    whole = sum(spread.values())
    totals: dict[int, float] = defaultdict(float)
    wins = 0
    for (low, high), weight in spread.items():
        patience()
        if low == high:
            if not -_LARGEST_SHOWN <= low <= _LARGEST_SHOWN:
                raise too_large()
            totals[math.floor(low)] += weight / whole
        if target is not None and high >= target:  # A span lies wholly on one side of the target.
            wins += weight
    return Odds(success=None if target is None else Fraction(wins, whole), totals=dict(totals))


def _deep_enough(expression: Sum, target: int | None, stats: Stats, patience: Patience) -> Spread:
    depth = 3
    while True:
        spread = spread_to_depth(expression, stats, patience, depth)
        if target is None or not any(low < target <= high for low, high in spread):
            return spread
        if (-math.inf, math.inf) in spread:
            raise endless()
        depth *= 2


def _add_up_to(cap: Bound, left: Span, right: Span) -> Span:
    """For dice that never score below 0, so that a total which has reached the cap stays there."""
    span = add(left, right)
    return (cap, math.inf) if span[0] >= cap else span


def _over(left: Span, right: Span) -> Span:
    if right[0] <= 0 <= right[1]:
        raise Refusal(tr("That can divide by 0, so it has no odds."))
    low, high = (0 if isinstance(end, float) else apply("/", 1, end) for end in right)
    return times(left, (high, low))


def _rounded(way: str, span: Span) -> Span:
    """No rounding puts a higher total below a lower one, so a span's ends stand for it."""
    low, high = (end if isinstance(end, float) else ROUNDINGS[way](end) for end in span)
    return low, high


_OPERATIONS: dict[str, Callable[[Span, Span], Span]] = {
    "*": times,
    "/": _over,
    "//": lambda left, right: _rounded("floor", _over(left, right)),
}


def standing_faces(dice: Dice, patience: Patience) -> Mapping[int, int]:
    """The weight of each face once re-rolls are over."""
    faces = dice.faces
    check_room(len(faces), 0)
    rerolled = sum(map(dice.rerolls, faces)) if dice.reroll else 0
    weights: dict[int, int] = {}
    for face in faces:
        patience()
        stands = not dice.rerolls(face)
        # With one re-roll, a face either stands at once, or comes up after any of those re-rolled.
        weight = (len(faces) if stands else 0) + rerolled if dice.reroll_once else int(stands)
        if weight:
            weights[face] = weight
    return weights


def spread_to_depth(expression: Sum, stats: Stats, patience: Patience, depth: int) -> Spread:
    """`depth` is about how many explosions are followed before the rest are lumped."""
    try:
        return _Working(stats, patience, depth).spread(expression)
    except OverflowError:  # A total beyond any float met the infinite end of a span.
        raise too_large() from None


def endless() -> Refusal:
    return Refusal(tr("One open-ended roll taken from another has no exact odds: they are an endless series."))


class _Working:
    def __init__(self, stats: Stats, patience: Patience, depth: int) -> None:
        self.stats, self.patience, self.depth = stats, patience, depth

    def spread(self, node: Node) -> Spread:
        match node:
            case Number():
                return {(node.value, node.value): 1}
            case StatName():
                return self.spread(Number(self.stats(node.name).value))
            case Group():
                return kept_of_several(map(self.spread, node.members), len(node.members), node.selection, self.patience)
            case Dice() if node.compounds and (node.selection or node.success):
                return self.compounded(node)
            case Dice() if node.selection:
                return self.pool(node, node.count)
            case Dice():
                one = self.open_ended(node) if node.open_ended else self.pool(node, 1)
                plus = partial(_add_up_to, self.cap(node)) if node.explode and node.die != FATE else add
                total = one
                for _ in range(node.count - 1):
                    total = combine(total, one, plus, self.patience)
                return total
            case Sum():
                total = {(0, 0): 1}
                for summand in node.summands:
                    product: Spread = {(1, 1): 1}
                    for operation, factor in summand.factors:
                        product = combine(product, self.spread(factor), _OPERATIONS[operation], self.patience)
                    signed = combine({(summand.sign, summand.sign): 1}, product, times, self.patience)
                    total = combine(total, signed, add, self.patience)
                return total
            case Rounded():
                total = defaultdict(int)
                for span, weight in self.spread(node.inside).items():
                    self.patience()
                    total[_rounded(node.way, span)] += weight
                return total
            case _:
                assert_never(node)

    def compounded(self, dice: Dice) -> Spread:
        """Dice that are kept or counted by their totals, each with its explosions."""
        # The lumped totals lie past the condition's number, so they all score alike.
        depth = max(self.depth, dice.success.number // dice.faces[-1] + 1) if dice.success else self.depth
        one = _Working(self.stats, self.patience, depth).pool(replace(dice, count=1, selection=None, success=None), 1)

        def score(span: Span) -> Span:
            return (dice.score(int(span[0])),) * 2 if dice.success else span

        if dice.selection:
            return kept_of_alike(one, dice.count, dice.selection, score, self.patience)
        scores: Spread = defaultdict(int)
        for span, weight in one.items():
            scores[score(span)] += weight
        total = scores
        for _ in range(dice.count - 1):
            total = combine(total, scores, add, self.patience)
        return total

    def cap(self, dice: Dice) -> Bound:
        """The score from which exploding dice are lumped together."""
        if not dice.explode:
            return math.inf
        return (dice.count + self.depth) * (1 if dice.success else dice.faces[-1]) + 1

    def open_ended(self, dice: Dice) -> Spread:
        again = self.pool(Dice(1, 100, explode=Condition(">=", OPEN_HIGH)), 1)
        bits = max(again.values()).bit_length()
        spread: Spread = defaultdict(int)
        for first in faces_of(100):
            way = dice.opens(first)
            check_room(len(spread), bits)
            for span, weight in again.items():
                self.patience()
                spread[add((first, first), times((way, way), span))] += weight
        return spread

    def pool(self, dice: Dice, count: int) -> Spread:
        faces = standing_faces(dice, self.patience)
        chosen = dice.selection
        if chosen and not chosen.keep and not dice.explode:
            chosen = chosen.as_keeping(count)
        cap = self.cap(dice)
        if dice.die == FATE and dice.explodes(-1):
            raise Refusal(tr("Odds cannot be worked out for Fate dice that explode on a minus."))

        def step(pool: Pool, face: int) -> Pool:
            picked, score = pool
            if chosen:
                ranked = sorted((*picked, face), reverse=chosen.highest)
                picked, others = tuple(ranked[: chosen.count]), [] if chosen.keep else ranked[chosen.count :]
            else:
                others = [face]
            return picked, score if score == cap else int(min(cap, score + sum(map(dice.score, others))))

        pools: dict[Pool, Exact] = {((), 0): 1}
        for _ in range(count):
            pools = self.add_die(pools, dice, faces, step)
        scale = 1
        for denominator in {weight.denominator for weight in pools.values()}:
            self.patience()
            scale = math.lcm(scale, denominator)
            check_room(len(pools), scale.bit_length())
        spread: Spread = defaultdict(int)
        for (picked, score), weight in pools.items():
            self.patience()
            total = sum(map(dice.score, picked)) if chosen and chosen.keep else score
            least = total - count * (dice.die == FATE)
            spread[(least, math.inf) if score == cap else (total, total)] += weight.numerator * (
                scale // weight.denominator
            )
        return spread

    def add_die(
        self, pools: dict[Pool, Exact], dice: Dice, faces: Mapping[int, int], step: Callable[[Pool, int], Pool]
    ) -> dict[Pool, Exact]:
        """One more die in each pool, with all its explosions."""
        settled: dict[Pool, Exact] = defaultdict(int)
        while pools:
            exploding: dict[Pool, Exact] = defaultdict(int)
            for pool, weight in pools.items():
                moves = []
                for face, share in faces.items():
                    self.patience()
                    # An explosion that changes nothing only starts over, so the other faces share its chance.
                    if (after := step(pool, face)) != pool or not dice.explodes(face):
                        moves.append((exploding if dice.explodes(face) else settled, after, share))
                unit = Fraction(weight, sum(share for _, _, share in moves)) if dice.explode else weight
                check_room(len(settled) + len(exploding), unit.denominator.bit_length())
                for goal, after, share in moves:
                    if dice.explode:  # Whole numbers add up in no time, but fractions do not.
                        self.patience()
                    goal[after] += unit * share
            pools = exploding
        return settled
