from fractions import Fraction
from itertools import product

import pytest

from support.table import under_rules_version


@pytest.mark.parametrize(
    ("line", "exact", "down"),
    [
        ("(1d8+3)/2+(2d6)/2 = 4 3 4", 7, 6),
        ("1d6/2*3 = 5", 7, 6),
        ("10-d6/2 = 5", 7, 8),
        ("(d4-4)/2*2 = 1", -3, -4),
        ("floor(1d6/2)+ceil(1d8/2) = 3 5", 4, 4),
        ("ROUND(d6/2)+round (d6/4) = 5 5", 4, 4),
        ("round(-d6/2) = 5", -2, -2),
        ("ceil(d6/2+d6/2) = 1 3", 2, 2),
        ("Ana ceil(@level/2)d6 = 1 2", 3, 3),
        ("Ana ceil(axe/2) = 5", 3, 3),
        ("Ana round(round/2) = 3", 2, 2),
        ("Ana half+half = 3 3", 3, 2),
    ],
)
def test_d20_rounds_each_division_down_and_other_games_only_the_total(table, line, exact, down):
    for system, total in (("dice", exact), ("d20", down)):
        table.given(f"new --system {system}", "add Ana level=3 axe=d8 round=d4 half=floor(d6)/2")
        assert table.when(f"roll {line}", "total") == total
        assert table.when("verify", "ok")


def test_damage_targets_and_initiative_round_as_rolls_do(table):
    table.given("new --system d20", "add Ana hp=20 level=3")
    assert table.when("damage Ana ceil(d6/2) = 3", "total") == 2
    assert table.when("heal Ana d6/2+d6/2 = 1 3", "total") == 1
    assert table.when("roll Ana d20 vs ceil(@level/2) = 1", "outcome") == "failure"
    assert table.when("initiative with d20/2+@level/2 = 3", "total") == 2
    table.given("rule division=exact")
    assert table.when("roll d6/2+d6/2 = 1 3", "total") == 2


@pytest.mark.parametrize("text", ["d6/2+d4/2", "7-d6/d4", "ceil(d6/2)+round(d4/3)", "floor(-d6/4)*d4+9"])
def test_the_odds_are_those_of_every_pair_of_faces(table, text):
    table.given("new --system d20")
    totals = [table.when(f"roll {text} = {a} {b}", "total") for a, b in product(range(1, 7), range(1, 5))]
    for target in set(totals):
        share = Fraction(sum(total >= target for total in totals), len(totals))
        assert Fraction(table.when(f"odds roll {text} vs {target}", "success")) == share


def test_odds_stay_exact_for_open_rolls_and_naturals(table):
    table.given("new --system d20")
    assert table.when("odds roll ceil(d6!/2) vs 4", "success") == "1/6"
    assert table.when("odds roll d6!/2 vs 4", "success") == "5/36"
    assert table.when("odds roll ceil(2d20kh/2)", "critical") == "39/400"


@pytest.mark.parametrize(
    "line", ["roll floor(d6/2)", "add Bo half=ceil(d6/2)", "rule initiative=round(d6/2)", "rule division=down"]
)
def test_an_older_session_takes_none_of_it(tmp_path, line):
    with under_rules_version(2, tmp_path / "old.db") as old:
        old.given("new --system dice")
        old.refuses(line, "new --after")
