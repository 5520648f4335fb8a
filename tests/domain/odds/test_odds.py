from fractions import Fraction

import icepool
import pytest
from icepool import d

from rollbook.domain.views.luck import chi_square_tail
from rollbook.infrastructure.application import questions

FATE = icepool.Die([-1, 0, 1])
OPEN = d(100).explode(range(96, 101), depth=5)


def exact(table, line, field="success"):
    return Fraction(table.when(f"odds {line}", field))


@pytest.mark.parametrize(
    ("text", "oracle", "target"),
    [
        ("3d6+2", lambda: 3 @ d(6) + 2, 13),
        ("4dF", lambda: 4 @ FATE, 2),
        ("4d6kh3", lambda: d(6).highest(4, 3), 15),
        ("5d8dh2", lambda: d(8).lowest(5, 3), 9),
        ("2d6r<=2", lambda: 2 @ d(6).reroll([1, 2], depth="inf"), 9),
        ("2d6ro1", lambda: 2 @ d(6).reroll([1], depth=1), 9),
        ("6d10cs>=7", lambda: 6 @ (d(10) >= 7), 3),
        ("3d6!", lambda: 3 @ d(6).explode(depth=8), 25),
        (
            "3d6!cs>=5",
            lambda: 3 @ d(6).map(lambda face: 1 + icepool.Again if face == 6 else int(face == 5), again_depth=8),
            3,
        ),
        ("20d6!", lambda: 20 @ d(6).explode(depth=14), 90),
        ("20-1d6!", lambda: 20 - d(6).explode(depth=8), 5),
        ("(2d6+1)*1.5/1d2", lambda: icepool.map(lambda a, b: (a + 1) * 3 // (2 * b), 2 @ d(6), d(2)), 9),
        (
            "d100oe",
            lambda: d(100).map(lambda face: face + OPEN if face > 95 else face - OPEN if face < 6 else face),
            130,
        ),
        (
            "d100oe",
            lambda: d(100).map(lambda face: face + OPEN if face > 95 else face - OPEN if face < 6 else face),
            -110,
        ),
    ],
)
def test_an_expressions_odds_agree_with_icepool(table, text, oracle, target):
    table.given("new --system dice")
    assert exact(table, f"roll {text} vs {target}") == oracle().probability(">=", target)


@pytest.mark.parametrize(
    ("text", "expected"),
    [("1d6!kl1 vs 5", Fraction(1, 5)), ("1d6!kh2 vs 12", Fraction(1, 36)), ("1d6!dl1 vs 7", Fraction(1, 36))],
)
def test_explosions_are_new_dice_for_keeping(table, text, expected):
    table.given("new --system dice")
    assert exact(table, f"roll {text}") == expected


def test_an_expression_too_large_to_work_out_is_refused(table, monkeypatch):
    monkeypatch.setattr(questions, "PATIENCE", 0.05)
    table.given("new --system dice")
    table.refuses("odds roll 1000d1000000kh500 vs 9", "too large")


def test_athkri_shows_what_a_chip_would_buy(table):
    table.given("new --system athkri", "add Ana luck=1")
    hands = icepool.Deck({0: 2, **dict.fromkeys(range(1, 11), 4)}).deal(3).expand()
    high = hands.map(lambda hand: hand[0] > 0 and hand[2] >= 8, star=False).probability(True)
    assert exact(table, "check Ana vs 8", "with_a_chip.success") == exact(table, "check Ana keep=high vs 8") == high


def test_athkri_damage_has_a_spread(table):
    table.given("new --system athkri", "add Ana")
    assert table.when("odds damage Ana 1d6", "totals.1") == pytest.approx(22 / 42)
    assert sum(table.when("odds damage Ana 4d6", "totals").values()) == pytest.approx(1)


def test_an_attack_counts_wounds_and_the_tie(table):
    table.given("new --system zuria", "add Malen skill=2", "add Wolf --npc", "damage Malen 4")
    assert exact(table, "attack Malen vs Wolf") == (8 @ FATE + 1).probability(">=", 0)


def test_an_open_roll_is_exact_against_a_far_target_or_a_table(table):
    table.given("new --system simbran", "add Bruno climb=10", "table general 1:no:no 310:yes:yes")
    assert exact(table, "check Bruno climb vs 310") == exact(table, "check Bruno climb") == OPEN.probability(">=", 300)


def test_odds_are_a_percentage_with_a_histogram(table):
    table.given("new --system dice")
    assert table.text("odds 1d2 vs 2").splitlines() == [
        "success 50.0% (1/2)",
        "The roller's total:",
        *(f"  {n}  50.0% {'#' * 30}" for n in (1, 2)),
    ]


def roll_d6(table, counts, who=""):
    faces = [face for face, count in enumerate(counts, 1) for _ in range(count)]
    for start in range(0, len(faces), 500):
        some = faces[start : start + 500]
        table.given(f"roll {who} {len(some)}d6 = {' '.join(map(str, some))}")


def test_mark_ficketts_real_d6_is_ordinary(table):
    table.given("new --system dice")
    roll_d6(table, [268, 229, 238, 258, 232, 275])
    (group,) = table.when("stats", "groups")
    assert (group["count"], group["verdict"], group["p_value"]) == (1500, "ordinary", pytest.approx(0.174, abs=1e-3))


def test_there_are_too_few_until_each_face_expects_five(table):
    table.given("new --system dice")
    roll_d6(table, [29, 0, 0, 0, 0, 0])
    assert table.when("stats", "groups.0.verdict", "groups.0.p_value") == ("too few", None)
    roll_d6(table, [1])
    assert table.when("stats", "groups.0.verdict") == "unusual"


def test_unusual_is_corrected_for_the_groups_shown(table):
    table.given("new --system dice", "add Ana Bo", "roll Bo d20", "roll Bo d20 = 3")
    roll_d6(table, [21, 5, 8, 8, 9, 9], "Ana")
    assert 0.01 / 3 < table.when("stats Ana", "groups.0.p_value") < 0.01
    assert (table.when("stats Ana", "groups.0.verdict"), table.when("stats", "groups.0.verdict")) == (
        "unusual",
        "ordinary",
    )


def test_voided_and_amended_rolls_count_once_and_secrets_stay_out(table):
    table.given(
        "new --system dice", "roll d6", "undo", "redo", "amend 2 roll d6+1", "roll d6", "undo", "roll d6 --secret"
    )
    assert (table.when("stats", "groups.0.count"), table.when("stats --players", "groups.0.count")) == (3, 2)


def test_cards_are_expected_from_the_deck_they_came_from(table):
    table.given("new --system athkri", "add Ana Bo", "check Ana = joker 2 3", "check Bo = 2 3 4")
    spread = table.when("stats Bo", "groups.0.spread")
    assert spread[-1] == {"face": "joker", "seen": 0, "expected": round(1 / 41 + 1 / 40 + 1 / 39, 3)}


@pytest.mark.parametrize(
    ("statistic", "freedom", "tail"), [(3.841, 1, 0.05), (9.210, 2, 0.01), (11.070, 5, 0.05), (134.642, 99, 0.01)]
)
def test_the_chi_square_tail_agrees_with_the_standard_table(statistic, freedom, tail):
    assert chi_square_tail(statistic, freedom) == pytest.approx(tail, rel=1e-3)
