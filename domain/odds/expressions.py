"""The exact spread of an expression's totals.

An open-ended roll has no last total, so totals from some cap upward are lumped into one span that
runs to infinity. The cap is raised until no span straddles the target, and the answer is then exact.
"""

import math
from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import assert_never

from rollbook.domain.chance.faces import FATE, faces_of
from rollbook.domain.dice.expression import (
    OPEN_HIGH,
    Condition,
    Dice,
    Exact,
    Node,
    Number,
    StatName,
    Sum,
    apply,
)
from rollbook.domain.dice.roller import Stats
from rollbook.domain.messages import tr
from rollbook.domain.odds.chances import Odds, Patience
from rollbook.domain.refusal import Refusal
from rollbook.domain.table.results import reach

Bound = Exact | float
Span = tuple[Bound, Bound]
Spread = dict[Span, int]
"""Weights, in no particular unit."""
Pool = tuple[tuple[int, ...], int]
"""The dice picked out for keeping or dropping, and what the others have scored."""


def expression_odds(expression: Sum, target: int | None, stats: Stats, patience: Patience) -> Odds:
    depth = 3
    while True:
        spread = _Working(stats, patience, depth).spread(expression)
        if target is None or not any(low < target <= high for low, high in spread):
            break
        depth *= 2
    whole = sum(spread.values())
    totals: dict[int, int] = defaultdict(int)
    for (low, high), weight in spread.items():
        patience()
        if low == high:
            totals[math.floor(low)] += weight
    # A span lies wholly on one side of the target, so the target moved into it is judged as it is.
    inside = {span: math.floor(min(max(target or 0, span[0]), span[1])) for span in spread}
    wins = sum(weight for span, weight in spread.items() if reach(inside[span], target)[0] == "success")
    return Odds(
        success=None if target is None else Fraction(wins, whole),
        totals={total: weight / whole for total, weight in totals.items()},
    )


def _add(left: Span, right: Span) -> Span:
    return left[0] + right[0], left[1] + right[1]


def _add_up_to(cap: Bound, left: Span, right: Span) -> Span:
    """For dice that never score below 0, so that a total which has reached the cap stays there."""
    span = _add(left, right)
    return (cap, math.inf) if span[0] >= cap else span


def _times(left: Span, right: Span) -> Span:
    corners = [a * b if a and b else 0 for a in left for b in right]
    return min(corners), max(corners)


def _over(left: Span, right: Span) -> Span:
    if right[0] <= 0 <= right[1]:
        raise Refusal(tr("That can divide by 0, so it has no odds."))
    low, high = (0 if isinstance(end, float) else apply("/", 1, end) for end in right)
    return _times(left, (high, low))


class _Working:
    def __init__(self, stats: Stats, patience: Patience, depth: int) -> None:
        self.stats, self.patience, self.depth = stats, patience, depth

    def spread(self, node: Node) -> Spread:
        match node:
            case Number():
                return {(node.value, node.value): 1}
            case StatName():
                return self.spread(Number(self.stats(node.name).value))
            case Dice() if node.selection:
                return self.pool(node, node.count)
            case Dice():
                one = self.open_ended(node) if node.open_ended else self.pool(node, 1)
                total = one
                for _ in range(node.count - 1):
                    total = self.combine(total, one, _add if node.die == FATE else partial(_add_up_to, self.cap(node)))
                return total
            case Sum():
                total = {(0, 0): 1}
                for summand in node.summands:
                    product: Spread = {(summand.sign, summand.sign): 1}
                    for operation, factor in summand.factors:
                        product = self.combine(product, self.spread(factor), _times if operation == "*" else _over)
                    total = self.combine(total, product, _add)
                return total
            case _:
                assert_never(node)

    def cap(self, dice: Dice) -> Bound:
        """The score from which exploding dice are lumped together."""
        if not dice.explode:
            return math.inf
        return (dice.count + self.depth) * (1 if dice.success else faces_of(dice.die)[-1]) + 1

    def combine(self, left: Spread, right: Spread, operation: Callable[[Span, Span], Span]) -> Spread:
        combined: Spread = defaultdict(int)
        for one, weight in left.items():
            for other, other_weight in right.items():
                self.patience()
                combined[operation(one, other)] += weight * other_weight
        return combined

    def open_ended(self, dice: Dice) -> Spread:
        again = self.pool(Dice(1, 100, explode=Condition(">=", OPEN_HIGH)), 1)
        spread: Spread = defaultdict(int)
        for first in faces_of(100):
            way = dice.opens(first)
            for span, weight in again.items():
                spread[_add((first, first), _times((way, way), span))] += weight
        return spread

    def standing_faces(self, dice: Dice) -> dict[int, int]:
        """The weight of each face once re-rolls are over."""
        faces = faces_of(dice.die)
        rerolled = sum(map(dice.rerolls, faces)) if dice.reroll else 0
        weights: dict[int, int] = {}
        for face in faces:
            self.patience()
            stands = not dice.rerolls(face)
            # With one re-roll, a face either stands at once, or comes up after any of those re-rolled.
            weight = (len(faces) if stands else 0) + rerolled if dice.reroll_once else int(stands)
            if weight:
                weights[face] = weight
        return weights

    def pool(self, dice: Dice, count: int) -> Spread:
        faces = self.standing_faces(dice)
        chosen = dice.selection
        if chosen and not chosen.keep and not dice.explode:
            chosen = type(chosen)(True, not chosen.highest, max(0, count - chosen.count))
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
        scale = math.lcm(*(weight.denominator for weight in pools.values()))
        spread: Spread = defaultdict(int)
        for (picked, score), weight in pools.items():
            total = sum(map(dice.score, picked)) if chosen and chosen.keep else score
            least = total - count * (dice.die == FATE)
            spread[(least, math.inf) if score == cap else (total, total)] += int(weight * scale)
        return spread

    def add_die(
        self, pools: dict[Pool, Exact], dice: Dice, faces: dict[int, int], step: Callable[[Pool, int], Pool]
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
                for goal, after, share in moves:
                    goal[after] += unit * share
            pools = exploding
        return settled
