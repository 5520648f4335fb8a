from fractions import Fraction

import icepool
import pytest
from icepool import d

from rollbook import Refusal
from rollbook.domain.chance.entered import EnteredDraw
from rollbook.domain.chance.tally import Term
from rollbook.domain.dice.doubts import check_conditions, check_plain
from rollbook.domain.dice.expression import NoDice, StatName, nodes_in
from rollbook.domain.dice.parser import parse
from rollbook.domain.dice.roller import roll
from rollbook.domain.kernel.refusal import MissingFace
from rollbook.domain.odds.every_way import every_way
from rollbook.domain.odds.expressions import expression_odds
from rollbook.domain.table.state import THE_GM

SHEET = {"n": 3, "size": 8, "none": 0, "one": 1}


def stats(name):
    return Term("stat", SHEET[name], name)


def rolled(text, faces):
    draw = EnteredDraw(0, THE_GM, faces.split())
    tally = roll(parse(text), draw, stats)
    draw.finish()
    return tally


def chance(text, target):
    return expression_odds(parse(text), target, stats, lambda: None).success


@pytest.mark.parametrize(
    ("text", "faces", "shown", "total"),
    [
        ("max(d8!!,d6!!)", "5 6 6 2", "(5) 6! 6! 2", 14),
        ("MIN (d8, d6, 4) + 1", "7 5", "(7) (5)", 5),
        ("max(d6,d6)", "3 3", "3 (3)", 3),
        ("{d8,d6}kh+1", "5 6", "(5) 6", 7),
        ("{d4,2d6,d8}dl", "3 1 1 8", "3 (1) (1) 8", 11),
        ("{d4,d6,d8}kl2", "4 6 1", "4 (6) 1", 5),
        ("{d4,d6}", "4 6", "4 6", 10),
        ("max(1,2d6-4)", "sum 9", "", 5),
        ("2d6!!kh", "6 4 1", "6! (4) 1", 7),
        ("2d6!!kl", "6 6 6 2 1", "(6) 6! (6) 2 (1)", 8),
        ("2d6!!>=5kh", "5 6 4 1", "5! (6) 4 (1)", 9),
        ("2d6r1!!kh", "1 6 3 1 2", "(1) 6! (3) (1) 2", 8),
        ("3d6!!cs>=8", "6 6 5 1 2", "6! 6! 5 1 2", 1),
        ("(@n)d6kh", "2 5 3", "(2) 5 (3)", 5),
        ("(@n/2)d(@size-2)", "6", "6", 6),
        ("(max(1,@none))dF", "+", "1", 1),
        ("max(d(@size)!!,d6!!)+@n", "8 1 6 2", "8! 1 (6) (2)", 12),
        ("(@n)d(@size)", "sum 20", "", 20),
    ],
)
def test_faces_go_term_by_term_and_dropped_dice_stay(text, faces, shown, total):
    tally = rolled(text, faces)
    marks = {"": "{}", "dropped": "({})", "exploded": "{}!"}
    assert (" ".join(marks[face.mark].format(face.value) for face in tally.faces), tally.total) == (shown, total)


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("d(@none)", "comes to 0, and a die has from 1"),
        ("d(@one)!!", "could never end"),
        ("d1!!", "could never end"),
        ("(@n*200)d6+401d6", "1,001 dice"),
        ("(1/@none)d6", "divides by 0"),
        ("(999999999*999999999)d6", "too large"),
        ("(d4)d6", "cannot hold dice"),
        ("d(d4)", "cannot hold dice"),
        ("max(2d6)", "2d6kh"),
        ("{4d6}kh3", "2d6kh"),
        ("max(d6,)", "dice or a number"),
        ("{d6,d8)", "closing }"),
        ("{d6,d8}!", "braces take only"),
        ("d6!!!", "already have"),
        ("(@n)d(@size)d1", r"\(@n\)d\(@size\)dl1"),
        ("max(1," * 60, "50 deep"),
        ("d(" * 60, "50 deep"),
    ],
)
def test_a_mistake_is_named(text, saying):
    with pytest.raises(Refusal, match=saying):
        rolled(text, "")


@pytest.mark.parametrize("text", ["d20+(@none)d6", "max(d4,(@n-5)d6)", "(1/2)d6"])
def test_an_empty_pool_is_found_before_any_die_is_asked_for(text):
    with pytest.raises(NoDice):
        rolled(text, "")
    with pytest.raises(NoDice):
        chance(text, 4)


@pytest.mark.parametrize("text", ["max(d6,d8)", "min(d6,3)", "{d6,d8}kh", "d6!!", "(@n)d6", "d(6)"])
def test_rules_version_1_has_none_of_it(text):
    with pytest.raises(Refusal, match="new --after"):
        parse(text, 1)


def test_stats_are_found_in_counts_sizes_and_groups():
    names = [node.name for node in nodes_in(parse("max((@a)d(@b),@c)")) if isinstance(node, StatName)]
    assert names == ["a", "b", "c"]


@pytest.mark.parametrize("text", ["5d6!!cs>=8", "(@n)d6cs>=5+1", "d(@size)!8", "d(@size)!!"])
def test_a_sound_expression_raises_no_doubt(text):
    check_conditions(text, parse(text))
    check_plain(text)


@pytest.mark.parametrize(
    "text",
    [
        "max(d4,2d3-1,2)",
        "min(d6/2,d4)*3",
        "-max(dF,min(d3,d4))",
        "{d2,d3,d4,2d2}kh2",
        "{d2,d3,d4,2d2}kl2",
        "{d2,d3,d4}dl",
        "{d2,d3,d4}dh2",
        "{d2,d3}kh5",
        "{d2,d3}dl5",
        "(@n)d(@n)kh2",
    ],
)
def test_odds_match_every_way_of_rolling(text):
    expression = parse(text)
    ways = list(every_way(lambda chance: roll(expression, chance.draw(0, THE_GM), stats).total))
    for target in range(-4, 11):
        assert chance(text, target) == sum(share for share, total in ways if total >= target)


@pytest.mark.parametrize(
    ("text", "sides"),
    [("2d3!!kh", 3), ("3d2!!dh", 2), ("2d3ro1!!kl", 3), ("2d3!!1cs>=4", 3), ("{d2!!,d2!!,d2}dl", 2)],
)
def test_open_odds_lie_within_what_the_roller_settles_in_nine_dice(text, sides):
    settled, unsettled = [], [()]
    for count in range(1, 10):
        longer, unsettled = [(*faces, str(face + 1)) for faces in unsettled for face in range(sides)], []
        for faces in longer:
            try:
                settled.append((Fraction(1, sides**count), rolled(text, " ".join(faces)).total))
            except MissingFace:
                unsettled.append(faces)
    for target in range(9):
        least = sum(share for share, total in settled if total >= target)
        assert least <= chance(text, target) <= least + Fraction(len(unsettled), sides**9)


def ace(sides, faces=None):
    return d(sides).explode(faces, depth=12)


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("max(d(@size)!!,d6!!)+@n", lambda: icepool.highest(ace(8), ace(6)) + 3),
        ("min(d4!!,d12!)", lambda: icepool.lowest(ace(4), ace(12))),
        ("max(20-d6!!,d4!!)", lambda: icepool.highest(20 - ace(6), ace(4))),
        ("2d6!!", lambda: 2 @ ace(6)),
        ("5d10!!kh3", lambda: ace(10).highest(5, 3)),
        ("3d6!!>=5kl2", lambda: ace(6, [5, 6]).lowest(3, 2)),
        ("4d6!!dl", lambda: ace(6).highest(4, 3)),
        ("2d6!!kh0", lambda: icepool.Die([0])),
        ("6d6!!cs>=27", lambda: 6 @ (ace(6) >= 27)),
        ("4d6!!kh2cs=8", lambda: ace(6).pool(4).highest(2).expand().map(lambda *kept: kept.count(8), star=True)),
        ("{d4!!,d6!!,d8!!}kh2", lambda: icepool.highest(ace(4), ace(6), ace(8), keep=2)),
    ],
)
def test_open_odds_match_icepool(text, die):
    expected = die()
    for target in (1, 2, 4, 8, 19, 31):
        assert chance(text, target) == expected.probability(">=", target)


def test_fate_dice_that_add_up_can_fall_back():
    expected = icepool.Die([-1, 0, 1]).explode(depth=14).highest(3, 2)
    for target in range(-2, 9):
        assert chance("3dF!!kh2", target) == expected.probability(">=", target)
