"""Each grade's chance, against the same rule written for icepool."""

from fractions import Fraction

import icepool
import pytest
from icepool import d

FUDGE = 4 @ icepool.Die([-1, 0, 1])


def percentile(skill, roll):
    if roll == 100 or (roll >= 96 and skill < 50):
        return "fumble"
    steps = ((1, "critical"), (skill // 5, "extreme"), (skill // 2, "hard"), (skill, "success"))
    return next((grade for most, grade in steps if roll <= most), "failure")


def with_tens(pick, count):
    digit = d(10) - 1
    return icepool.map(lambda units, *tens: pick(10 * each + units or 100 for each in tens), *[digit] * (count + 1))


def contest(own, other):
    order = ["critical", "extreme", "hard", "success", "failure", "fumble"]
    own, other = percentile(60, own), percentile(40, other)
    return own if order.index(own) > 3 or order.index(own) <= order.index(other) else "failure"


def pool(*faces):
    return "critical" if faces.count(6) > 1 else {6: "success", 5: "partial", 4: "partial"}.get(max(faces), "failure")


def shifts(margin):
    return "style" if margin >= 3 else "success" if margin > 0 else "tie" if margin == 0 else "failure"


def wild(modifier, *dice):
    total = max(dice) + modifier
    return "fumble" if dice == (1, 1) else "raise" if total >= 8 else "success" if total >= 4 else "failure"


def degrees(face, margin):
    place = (margin > -10) + (margin >= 0) + (margin >= 10) + (face == 20) - (face == 1)
    return ["fumble", "failure", "success", "critical"][max(0, min(3, place))]


def duality(hope, fear, more):
    if hope == fear:
        return "critical"
    return ("success" if hope + fear + more >= 15 else "failure") + ("-hope" if hope > fear else "-fear")


def aces(sides):
    return d(sides).explode(depth=4)


@pytest.mark.parametrize(
    ("system", "line", "expected"),
    [
        ("d100", "six +54", lambda: d(100).map(lambda roll: percentile(60, roll))),
        ("d100", "six +34 bonus", lambda: with_tens(min, 2).map(lambda roll: percentile(40, roll))),
        ("d100", "six +34 penalty penalty", lambda: with_tens(max, 3).map(lambda roll: percentile(40, roll))),
        ("d100", "six +54 vs Bo six +34", lambda: icepool.map(contest, d(100), d(100))),
        ("pool", "two +2", lambda: icepool.map(pool, *[d(6)] * 4)),
        ("pool", "two -2", lambda: d(6).lowest(2).map(pool)),
        ("fate", "two vs 1", lambda: (FUDGE + 1).map(shifts)),
        ("fate", "six vs Bo two +3", lambda: (FUDGE - FUDGE + 1).map(shifts)),
        ("wild", "six +2", lambda: icepool.map(lambda *dice: wild(2, *dice), aces(6), aces(6))),
        ("wild", "six -9", lambda: icepool.map(lambda *dice: wild(-9, *dice), aces(6), aces(6))),
        ("wild", "boating", lambda: icepool.map(lambda *dice: wild(-2, *dice), aces(4), aces(6))),
        ("degrees", "six vs 18", lambda: d(20).map(lambda face: degrees(face, face - 12))),
        (
            "degrees",
            "six adv +d4 vs 30",
            lambda: icepool.map(lambda face, more: degrees(face, face + more - 24), d(20).highest(2), d(4)),
        ),
        (
            "challenge",
            "six",
            lambda: icepool.map(
                lambda die, *two: ["miss", "weak", "strong"][sum(min(10, die + 6) > each for each in two)],
                d(6),
                d(10),
                d(10),
            ),
        ),
        ("duality", "two +d6 vs 15", lambda: icepool.map(duality, d(12), d(12), d(6) + 2)),
        ("sixes", "six +9", lambda: (15 @ (d(6) == 6)).map(lambda sixes: "success" if sixes else "failure")),
        (
            "sixes",
            "six vs Bo two",
            lambda: (6 @ (d(6) == 6) - 2 @ (d(6) == 6)).map(lambda lead: "success" if lead > 0 else "failure"),
        ),
    ],
)
def test_the_odds_of_each_grade_agree_with_icepool(table, system, line, expected):
    table.given(f"new --system {system}", "add Ana Bo two=2 six=6")
    grades, die = table.when(f"odds check Ana {line}", "grades"), expected()
    assert {name: Fraction(share) for name, share in grades.items() if share != "0"} == {
        name: die.probability(name) for name in die
    }


def test_counted_dice_that_explode_have_exact_grades(table, tmp_path):
    (tmp_path / "tens.toml").write_text(
        'title = "Tens"\n[check]\nroll = "(@stat)d10!cs>=8"\nvs = 1\n[check.grades]\ngreat = "success if total >= 3"\n'
        'success = "success if total >= 1"\nfailure = "failure"\nbotch = "failure if total = 0 and count1 > 0"'
    )
    table.given(f'new --game "{(tmp_path / "tens.toml").as_posix()}"', "add Ana wits=8")
    hits = 8 @ d(10).explode(depth=3).map(lambda total: total // 10 + (total % 10 >= 8))
    grades = table.when("odds check Ana wits", "grades")
    assert Fraction(grades["great"]) == hits.probability(">=", 3)
    assert Fraction(grades["failure"]) == Fraction(6, 10) ** 8


def test_an_actions_damage_goes_by_each_grade(table):
    table.given("new --system degrees", 'add Ana Bo reflex=5 hp=50 ball="save reflex vs 15; damage 10 half"')
    share = {"critical": 0, "success": 5, "failure": 10, "fumble": 20}
    mean = d(20).map(lambda face: share[degrees(face, face - 10)]).mean()
    assert table.when("odds act Ana ball on Bo", "targets.Bo.damage") == pytest.approx(float(mean))


def test_two_open_rolls_have_no_exact_odds(table):
    table.given("new --system wild", "add Ana Bo six=6")
    table.refuses("odds check Ana six vs Bo six", "endless series")
