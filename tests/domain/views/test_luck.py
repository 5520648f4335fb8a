"""Whether a person rolled low or high, which is apart from whether the dice are fair."""

import pytest


@pytest.fixture
def dice(table):
    table.given("new one --system dice", "add Ana Bo")
    return table


def luck(table, options=""):
    return {each["who"]: (each["count"], each["percentile"]) for each in table.when(f"stats {options}", "luck")}


def test_forty_low_rolls_are_low_though_too_few_to_judge_the_die(dice):
    dice.given("roll Ana 40d100 = " + " ".join(map(str, [*range(1, 21)] * 2)))
    assert dice.when("stats", "groups.0.verdict", "luck.0.reading") == ("too few", "low")
    assert "Ana rolled low: lower than 999 evenings in 1000, over 40 faces" in dice.text("stats")


@pytest.mark.parametrize(
    ("roll", "reading", "words"),
    [
        ("d20 = 1", "low", "lower than 97 evenings in 100, over 1 face"),
        ("d20 = 19", "high", "higher than 92 evenings in 100"),
        ("d5 = 1", "middling", "neither low nor high: lower than 90 evenings in 100"),
        ("d5 = 5", "middling", "neither low nor high: higher than 90 evenings in 100"),
        ("2d6 = 3 4", "middling", "right in the middle"),
        ("4dF = - - - -", "low", "lower than 99 evenings in 100"),
    ],
)
def test_the_reading_and_its_words(dice, roll, reading, words):
    dice.given(f"roll Ana {roll}")
    assert dice.when("stats", "luck.0.reading") == reading
    assert words in dice.text("stats")


def test_a_big_die_weighs_no_more_than_a_small_one(dice):
    dice.given("roll Ana d100 = 100", "roll Ana 3d6 = 1 1 1")
    assert luck(dice)["Ana"][1] < 10


def test_fate_dice_are_named_in_words_and_keep_their_code(dice):
    dice.given("roll Ana 4dF = + + 0 -")
    assert dice.when("stats", "groups.0.die", "groups.0.mean", "groups.0.expected_mean") == ("dF", 0.25, 0)
    assert "Ana, Fate dice" in dice.text("stats")


def test_undone_faces_count_and_mistyped_ones_and_sums_do_not(dice):
    dice.given("roll Ana d20 = 1", "amend 3 roll Ana d20 = 20", "roll Ana 3d6 = sum 4", "roll Bo d4 = 1", "undo")
    assert luck(dice) == {"Ana": (1, 97.5), "Bo": (1, 12.5)}


def test_the_players_learn_nothing_of_a_secret_roll_until_it_is_revealed(dice):
    dice.given("roll Ana d20 = 1 --secret")
    assert (luck(dice), luck(dice, "--players")) == ({"Ana": (1, 2.5)}, {})
    dice.given("reveal 3")
    assert luck(dice, "--players") == {"Ana": (1, 2.5)}


def test_a_renamed_character_is_one_person_over_a_campaign(dice):
    dice.given("roll Ana d6 = 1", "roll Bo d6 = 4", "end", "new two --after one", "rename Ana Ane", "roll Ane d6 = 1")
    assert luck(dice, "Ane --campaign") == {"Ane": (2, 1.3889)}
    assert "lower than 98 campaigns in 100" in dice.text("stats --campaign")


def test_cards_are_judged_by_the_deck_as_it_stood(table):
    table.given("new --system athkri", "add Ana Bo", "check Ana = joker 2h 3s", "check Bo = 8h 9h 9s")
    ana, bo = table.when("stats", "groups")
    assert (ana["mean"], ana["expected_mean"]) == pytest.approx((2, 222 / 42))
    assert (bo["mean"], bo["expected_mean"]) == pytest.approx((26 / 3, 221 / 41))
    assert [(each["count"], each["reading"]) for each in table.when("stats", "luck")] == [(3, "low"), (3, "high")]
