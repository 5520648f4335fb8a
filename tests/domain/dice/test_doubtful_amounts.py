"""What `roll` warns of is warned of wherever else dice and stats are typed."""

import pytest


@pytest.fixture
def fight(table):
    table.given("new --system dice", "add Bea intimidation=3 acrobatics=2 wits=1", "add Orc acrobatics=3 --npc")
    return table


@pytest.mark.parametrize("line", ["damage Orc 1-6", "heal Bea 1-6", "initiative with 1-6"])
def test_a_range_is_refused_with_the_die_to_type(fight, line):
    fight.refuses(line, "For a number from 1 to 6, type d6")


def test_a_subtraction_is_no_range(fight):
    assert fight.when("damage Orc 9-2", "warnings") == []


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("roll Bea d20 vs Orc ac", "ac was taken for acrobatics."),
        ("roll Bea d20 vs Orc 10+@ac", "@ac was taken for acrobatics."),
        ("roll Bea d20 under @int", "@int was taken for intimidation."),
        ("roll Bea d20 under int", "int was taken for intimidation."),
        ("initiative with d20+@int", "@int was taken for intimidation."),
        ("roll Bea zap", "@int was taken for intimidation."),
    ],
)
def test_a_shortened_stat_is_named(fight, line, warning):
    fight.given("set Bea zap=d6+@int")
    assert fight.when(line, "warnings") == [warning]


def test_a_stat_in_full_needs_no_word(fight):
    assert fight.when("roll Bea d20+@wits vs Orc Acrobatics", "warnings") == []
