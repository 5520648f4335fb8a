"""Lines that a GM types in a hurry, where two mechanisms meet."""

import pytest


def test_a_counter_that_is_also_someones_name_can_be_filled(table):
    table.given("new --system dice", "add Ana Hope hope=0/3", "rest Ana hope")
    assert (table.sheet("Ana", "stats.hope"), table.sheet("Hope", "stats.hope")) == (3, 0)
    table.given("rest Hope hope")
    assert table.sheet("Hope", "stats.hope") == 3


def test_spending_for_two_says_what_to_type(table):
    table.given("new --system dice", "add Ana Bo slots=2/2")
    table.refuses("spend Ana Bo slots", "spend takes one name")


@pytest.mark.parametrize("word", ["dxe", "dexx", "dexterity"])
def test_a_misspelt_stat_in_the_initiative_rule_is_refused(table, word):
    table.given(f"new --system dice --rule initiative=d20+@{word}", "add Ana dex=3")
    table.refuses("initiative = 5", f"None of them has {word}. Did you mean dex?")


def test_a_stat_of_the_initiative_rule_that_is_simply_not_used_passes(table):
    table.given("new --system d20", "add Ana str=3")
    assert table.when("initiative = 5", "warnings") == []


def test_initiative_takes_a_saved_roll_by_its_name(table):
    table.given("new --system dice", "add Ana dex=1 reflex=d20+5", "add Bo reflex=d12")
    assert table.when("initiative with reflex = 4 / 10", "order") == ["Bo", "Ana"]
    assert table.when("initiative with reflex+@dex = 5 / 10", "order") == ["Ana", "Bo"]
    table.refuses("initiative with dex", "with d20+@dex")


def test_a_count_of_dice_added_to_a_pool_is_a_plain_number(table):
    table.given("new --system pool", "add Ana prowl=1")
    table.refuses("check Ana prowl +1d", "Type +1, without the d")


def test_a_stat_that_another_has_is_not_taken_for_a_misspelt_keyword(table):
    table.given("new --system 2d6", "add Ana wis=1", "add Bo")
    table.refuses("check party wis dc 12", "Bo has no wis. Set it first: set Bo wis=N")


@pytest.mark.parametrize(
    ("system", "words", "saying"),
    [
        ("d20", "DC15", "as in: dc 15"),
        ("d20", "vs. 15", "as in: vs 12"),
        ("athkri", "vs15", "as in: vs 15"),
        ("athkri", "dc 15", "only roll takes dc"),
        ("zuria", "under 2", "only roll takes under"),
        ("athkri", "adv vs 12", "only roll takes adv"),
    ],
)
def test_a_target_word_in_a_check_is_not_offered_as_a_stat_to_set(table, system, words, saying):
    table.given(f"new --system {system}", "add Ana climb=1")
    table.refuses(f"check Ana climb {words}", saying)


def test_advice_after_a_line_to_type_is_a_sentence_of_its_own(table):
    table.given("new --system dice", "add Ana slots=1/1", "spend Ana slots")
    table.refuses("spend Ana slots --after 2", "rest Ana slots. Undo or amend 3 first.")


@pytest.mark.parametrize(
    ("line", "late"),
    [
        ("damage Ana 1d4 = 3 by Bo", "by Bo"),
        ("roll d20 = 3 14 adv", "adv"),
        ("roll Ana d20 = 3 under 10", "under 10"),
        ("check Ana = 3 vs 10", "vs 10"),
        ("roll party d20 = 3 / 4 dc 10", "dc 10"),
        ("draw Ana = 7h from action", "from action"),
    ],
)
def test_words_after_the_faces_are_sent_before_them(table, line, late):
    table.given("new --system d20", "add Ana Bo", "deck action poker")
    table.refuses(line, f"The faces come last. Put {late} before the =.")


def test_a_card_may_have_such_words_in_its_name(table):
    table.given("new --system dice", 'deck omens "Letter from home,House on fire"')
    assert table.when("draw 2 = Letter from home, House on fire", "cards") == ["Letter from home", "House on fire"]


def test_faces_for_several_rolls_without_a_slash_ask_for_one(table):
    table.given("new --system dice", "add Ana Bo")
    table.refuses("roll party d20 = 12 7", "Put a / between their faces")
    table.refuses("roll party d20 = 12 7 / 3", "no use for 7")


def test_the_initiative_rule_can_be_turned_off(table):
    table.given("new --system d20", "add Ana", "rule initiative=off")
    table.refuses("initiative", "Say what to roll")


def test_bare_dice_outside_the_console_are_told_to_say_roll(table):
    table.run("new --system dice")
    table.refuses("d20+5", "type: roll d20+5")


def test_a_roll_amended_into_no_roll_does_not_speak_of_criticals(table):
    table.given("new --system dice", "add Ana", "damage Ana d6 = 3")
    assert table.text("whatif 3 damage Ana 4").splitlines()[0] == "entry 3: total 3 -> none, damage 3 -> 4"
