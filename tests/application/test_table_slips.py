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
def test_a_misspelt_stat_in_the_initiative_rule_is_pointed_out(table, word):
    table.given(f"new --system dice --rule initiative=d20+@{word}", "add Ana dex=3")
    assert table.when("initiative = 5", "warnings") == [f"None of them has {word}, so it counts 0. Did you mean dex?"]


def test_a_stat_of_the_initiative_rule_that_is_simply_not_used_passes(table):
    table.given("new --system d20", "add Ana str=3")
    assert table.when("initiative = 5", "warnings") == []


def test_initiative_takes_a_saved_roll_by_its_name(table):
    table.given("new --system dice", "add Ana dex=1 reflex=d20+5", "add Bo reflex=d12")
    assert table.when("initiative with reflex = 4 / 10", "order") == ["Bo", "Ana"]
    assert table.when("initiative with reflex+@dex = 5 / 10", "order") == ["Ana", "Bo"]
    table.refuses("initiative with dex", "with d20+@dex")
