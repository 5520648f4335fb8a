"""The percentile of mixed dice and cards, against brute force and against simulation."""

import random
from fractions import Fraction
from itertools import combinations, product

import pytest

from rollbook.domain.views import percentile as module
from rollbook.domain.views.percentile import FairDie, FairHand, percentile

DECK = tuple(sorted([*range(1, 11)] * 4 + [1, 1, 11]))


def every_fall(throw):
    """Each equally likely way, as its score and as the sum of its faces' mid-ranks."""
    values, cards = (range(throw.size), 1) if isinstance(throw, FairDie) else (throw.deck, throw.cards)

    def mid_rank(value):
        return Fraction(sum(other < value for other in values) + sum(other <= value for other in values), len(values))

    return [(sum(map(throw.score, fall)), sum(map(mid_rank, fall))) for fall in combinations(values, cards)]


def thrown(throws, chance):
    return [
        (each, each.score(chance.randrange(each.size)))
        if isinstance(each, FairDie)
        else (each, sum(map(each.score, chance.sample(each.deck, each.cards))))
        for each in throws
    ]


@pytest.mark.parametrize(
    "throws",
    [
        [FairDie(20)],
        [FairDie(1), FairDie(1)],
        [FairDie(3)] * 4,
        [FairDie(4), FairDie(6), FairDie(8), FairDie(1)],
        [FairHand((1, 1, 1, 2, 5, 5, 13), 3)],
        [FairHand((1, 1, 2, 3, 3), 2), FairDie(6), FairHand((1, 2, 2), 1)],
    ],
)
def test_a_few_faces_agree_with_brute_force(throws):
    falls = list(product(*map(every_fall, throws)))
    totals = [sum(rank for _, rank in fall) for fall in falls]
    for fall, total in zip(falls, totals, strict=True):
        expected = 50 * (sum(each < total for each in totals) + sum(each <= total for each in totals)) / len(totals)
        assert percentile(zip(throws, (score for score, _ in fall), strict=True)) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("throws", "within"),
    [
        ([FairDie(320), FairDie(321)], 1),
        ([FairDie(100)] * 6, 0.1),
        ([FairDie(20)] * 25, 0.1),
        ([FairDie(sides) for sides in (4, 6, 8, 10, 12, 20, 100)], 0.2),
        ([FairHand(DECK, 3)] * 4 + [FairDie(6)], 0.2),
    ],
)
def test_the_approximation_is_close_to_the_exact_answer(throws, within, monkeypatch):
    chance = random.Random(1)
    for _ in range(6):
        scored = thrown(throws, chance)
        monkeypatch.setattr(module, "MOST_WORK", 10**9)
        exact = percentile(scored)
        monkeypatch.setattr(module, "MOST_WORK", 0)
        assert percentile(scored) == pytest.approx(exact, abs=within)


@pytest.mark.parametrize(
    "throws",
    [
        [FairDie(20), FairDie(6), FairDie(3)],
        [FairDie(10**6)] * 3,
        [FairDie(10**6), *[FairDie(20)] * 20, *[FairDie(3)] * 8, *[FairHand(DECK, 3)] * 2],
    ],
)
def test_one_fair_evening_in_ten_is_low_and_one_is_high(throws):
    chance = random.Random(2)
    found = [percentile(thrown(throws, chance)) for _ in range(2000)]
    shares = [sum(each < edge for each in found) / len(found) for edge in (10, 50, 90)]
    assert shares == pytest.approx([0.1, 0.5, 0.9], abs=0.025)
