import pytest


@pytest.mark.parametrize("system", ["dice", "athkri", "zuria", "simbran"])
def test_a_saved_roll_carries_over_until_it_is_unset(table, system):
    table.given(f"new one --system {system}", "add Ana axe=d20+@might might=3", "end", "new --after one")
    assert table.sheet("Ana", "rolls") == {"axe": "d20+@might"}
    table.given("unset Ana axe")
    assert table.sheet("Ana", "rolls") == {}
    assert table.when("verify --campaign", "ok")


def test_bad_dice_are_refused_and_a_missing_stat_is_warned_of(table):
    table.given("new --system dice", "add Ana")
    assert "@b" in table.when("set Ana a=@b+1", "warnings.0")
    table.refuses("set Ana c=2d", "number of sides")


def test_a_name_holds_a_stat_or_a_roll_and_a_longer_name_is_left_alone(table):
    table.given("new --system dice", "add Ana swordplay=2 axe=1", "set Ana sword=d20 axe=d8")
    assert table.sheet("Ana", "stats", "rolls") == ({"swordplay": 2}, {"sword": "d20", "axe": "d8"})
    table.given("set Ana axe=4")
    assert table.sheet("Ana", "stats.axe", "rolls") == (4, {"sword": "d20"})
