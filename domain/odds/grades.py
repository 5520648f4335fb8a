"""The exact chance of each grade. The dice that its conditions read are counted one by one, and the rest as totals."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from itertools import combinations_with_replacement, product
from typing import TypeVar

from rollbook.domain.chance.faces import faces_of
from rollbook.domain.chance.tens import percentile, picked
from rollbook.domain.dice.expression import Dice, Group, Node, Number, StatName, dice_in, nodes_in, sum_of, with_dice
from rollbook.domain.dice.sizes import sized
from rollbook.domain.kernel.value import replace
from rollbook.domain.odds.chances import Odds, Patience, too_large
from rollbook.domain.odds.expressions import endless, spread_to_depth, standing_faces
from rollbook.domain.resolution.criteria import OF_THE_TOTAL, Unknown, kind_of
from rollbook.domain.resolution.graded_rolls import GradedRoll
from rollbook.domain.resolution.grading import Grading, Reading, reads_dice, words_read
from rollbook.domain.table.results import CRITICAL, FUMBLE, Outcome

_FAR = 10**30
"""Stands for the end of an open roll. A sum that is only added to has crossed every threshold by then."""

R = TypeVar("R", bound=Reading | None)
Way = tuple[Reading, Reading]
"""A roll at its lowest total and at its highest. They differ only where it may go on exploding."""


def graded_odds(attempt: GradedRoll, patience: Patience) -> Odds:
    depth = 3
    while (odds := _to_depth(attempt, depth, patience)) is None:
        depth *= 2
    return odds


def _to_depth(attempt: GradedRoll, depth: int, patience: Patience) -> Odds | None:
    """None if an open roll must be followed further."""
    own, grading = _ways(attempt, depth, patience), attempt.grading
    theirs: Sequence[tuple[Way | tuple[None], Fraction]] = [((None,), Fraction(1))]
    if attempt.other:
        theirs = _told_apart(attempt.other, _ways(attempt.other, depth, patience))
        if all(any(way[0] != way[-1] for way, _ in each) for each in (own, theirs)) and not attempt.target:
            raise endless()
    grades, flags = (
        {each.name: Fraction(0) for each in grading.grades},
        {name: Fraction(0) for name, _ in grading.flags},
    )
    outcomes: dict[Outcome | None, Fraction] = defaultdict(Fraction)
    totals: dict[int, float] = defaultdict(float)
    for (way, share), (other, its) in product(own, theirs):
        patience()
        first, *more = (attempt.verdict(one, two) for one, two in product(_ends(way), _ends(other)))
        if any(each[1:] != first[1:] or _signs(grading, each[0]) != _signs(grading, first[0]) for each in more):
            return None
        reading, grade, _ = first
        outcomes[grade.outcome] += (chance := share * its)
        for name in grading.flagged(reading):
            flags[name] += chance
        if grade.name:
            grades[grade.name] += chance
        if way[0] is way[1]:
            totals[reading.total] += chance
    is_judged = None not in outcomes
    return Odds(
        outcomes["success"] if is_judged else None,
        dict(totals),
        grades.get(CRITICAL, Fraction(0)),
        grades.get(FUMBLE, Fraction(0)),
        partial=outcomes.get("partial") if is_judged else None,
        grades={name: share for name, share in grades.items() if share or sum(grades.values()) == 1},
        flags=flags,
    )


def _told_apart(other: GradedRoll, ways: Iterable[tuple[Way, Fraction]]) -> list[tuple[Way, Fraction]]:
    """Of the other side, only the grade counts, or only the total."""
    alike: dict[object, Way] = {}
    shares: dict[object, Fraction] = defaultdict(Fraction)
    for way, share in ways:
        key = tuple(other.grading.grade(end) if other.target else end.total for end in way)
        alike.setdefault(key, way)
        shares[key] += share
    return [(way, shares[key]) for key, way in alike.items()]


def _ends(way: Sequence[R]) -> Sequence[R]:
    return way[:1] if way[0] is way[-1] else way


def _signs(grading: Grading, reading: Reading) -> list[int]:
    """If these are alike at both ends of an open roll, they are so all the way between."""
    found = []
    for comparison in (each for one in grading.criteria for each in one.comparisons):
        for summand in comparison.difference.summands:
            inside = [node for _, factor in summand.factors for node in nodes_in(factor) if isinstance(node, StatName)]
            bare = [factor for _, factor in summand.factors if not isinstance(factor, Number)]
            if any(node.name in OF_THE_TOTAL for node in inside) and bare != inside[:1]:
                raise too_large()
        with suppress(Unknown):
            found.append(comparison.sign(reading))
    return found


def _ways(attempt: GradedRoll, depth: int, patience: Patience) -> list[tuple[Way, Fraction]]:
    expression = sized(attempt.whole_expression(), attempt.stats)
    counted = attempt.own_terms if reads_dice(attempt.grading) else int(bool(attempt.more_tens))
    throws = [
        list(_throws(attempt, dice, patience, is_first=not at)) for at, dice in enumerate(dice_in(expression)[:counted])
    ]
    spread_of = cache(lambda pinned: spread_to_depth(pinned, attempt.stats, patience, depth))
    to_beat = [faces_of(die) for die in attempt.dice_to_beat]
    each_way, found = Fraction(1, math.prod(map(len, to_beat))), []
    for thrown in product(*throws):
        firsts = [faces for faces, _ in thrown]
        spread = spread_of(with_dice(expression, partial(_pinned, iter(firsts))))
        unit = each_way * math.prod(share for _, share in thrown) / sum(spread.values())
        for ((low, high), weight), against in product(spread.items(), product(*to_beat)):
            patience()
            lowest, highest = (
                math.floor(max(-_FAR, min(end, _FAR if attempt.most is None else attempt.most))) for end in (low, high)
            )
            reading = attempt.reading(lowest, firsts, against)
            found.append(((reading, reading if lowest == highest else replace(reading, total=highest)), unit * weight))
    return found


def _throws(
    attempt: GradedRoll, dice: Dice, patience: Patience, *, is_first: bool
) -> Iterator[tuple[tuple[int, ...], Fraction]]:
    """Each way that one term's first faces can fall, as far as the conditions or the total can tell them apart."""
    if dice.open_ended or (dice.explode and (dice.success if dice.compounds else dice.selection)):
        raise too_large()
    weights = _with_tens(attempt.higher_tens) if is_first and attempt.more_tens else standing_faces(dice, patience)
    words = words_read(attempt.grading)
    kinds = set(map(kind_of, words))
    if dice.success and not dice.selection and kinds.isdisjoint(("natural", "highest", "lowest", "dieN")):
        alike: dict[object, int] = {}
        merged: Counter[int] = Counter()
        for face, weight in weights.items():
            merged[
                alike.setdefault((dice.score(face), dice.explodes(face), f"count{face}" in words and face), face)
            ] += weight
        weights = merged
    whole, in_order = sum(weights.values()) ** dice.count, not kinds.isdisjoint(("natural", "dieN"))
    for faces in (
        product(weights, repeat=dice.count) if in_order else combinations_with_replacement(weights, dice.count)
    ):
        patience()
        orders = (
            1 if in_order else math.factorial(dice.count) // math.prod(map(math.factorial, Counter(faces).values()))
        )
        yield faces, Fraction(orders * math.prod(map(weights.__getitem__, faces)), whole)


@cache
def _with_tens(more: int) -> Mapping[int, int]:
    throws = product(faces_of(10), repeat=abs(more) + 2)
    return Counter(percentile(picked(tens, units, more), units) for units, *tens in throws)


def _pinned(firsts: Iterator[Sequence[int]], dice: Dice) -> Node:
    """What is left to roll of a term, once its first faces are known."""
    if (faces := next(firsts, None)) is None:
        return dice
    if not any(map(dice.explodes, faces)):
        kept = dice.selection.counting(faces) if dice.selection else range(len(faces))
        return Number(sum(dice.score(faces[at]) for at in kept))
    more = replace(dice, count=1, selection=None)
    members = tuple(sum_of([Number(dice.score(face)), *[more] * dice.explodes(face)]) for face in faces)
    return Group(members, dice.selection) if dice.selection else sum_of(members)
