"""What `roll` warns of is warned of wherever else dice and stats are typed."""

import pytest


@pytest.fixture
def fight(table):
    table.given("new --system dice", "add Bea intimidation=3 acrobatics=2 wits=1", "add Orc acrobatics=3 --npc")
    return table


@pytest.mark.parametrize("line", ["damage Orc 1-6", "heal Bea 1-6", "initiative with 1-6"])
def test_a_range_rolls_nothing_and_says_so(fight, line):
    assert "For a number from 1 to 6, type d6" in fight.when(line, "warnings.0")


def test_a_subtraction_is_no_range(fight):
    assert fight.when("damage Orc 9-2", "warnings") == []
