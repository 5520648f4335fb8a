import pytest

from support.table import under_rules_version

WIDE = "table physical-owned 1-50:slips 51-100:falls"


@pytest.fixture
def bruno(table):
    table.given("new --system simbran", "add Bruno climb=35:DE")
    return table


def test_a_table_beyond_20_is_rolled_on_with_dice_that_are_no_part_of_the_total(bruno):
    bruno.given(WIDE)
    assert bruno.when("check Bruno climb = 3 77", "result", "total", "open") == ("falls", 38, False)
    assert "3 and 77" in bruno.when("check Bruno climb = 3 70 7", "text")
    assert bruno.when("check Bruno climb = 50", "fumble") is False
    bruno.refuses("check Bruno climb = 3", "A face is missing")
    bruno.refuses("check Bruno climb = 3 sum 77", "Type each face")
    assert bruno.when("odds check Bruno climb", "fumble") == "1/20"
    assert bruno.when("verify", "ok")


def test_a_table_within_20_is_read_with_the_first_die(bruno):
    bruno.given("table physical-owned 1-2:falls 3-19:slips 20-100:never")
    assert bruno.when("check Bruno climb = 2", "result") == "falls"


def test_the_roll_survives_an_amendment_and_a_hidden_modifier(bruno):
    bruno.given(WIDE, "check Bruno climb = 3 77", "amend 4 check Bruno climb +10")
    assert "falls" in bruno.text("log --last 2")
    assert bruno.when("check Bruno climb hidden=-5 = 2 12", "result") == "slips"
    assert bruno.when("verify --players", "ok")


def test_generated_fumbles_reach_every_row(table):
    table.given("new --system simbran --seed cliff", "add Bruno climb=35:DE fumbles=35", WIDE)
    assert {table.when("check Bruno climb", "result") for _ in range(40)} == {None, "slips", "falls"}
    table.given("end")
    assert table.when("verify --players", "ok")


def test_an_older_session_reads_it_with_the_first_die(tmp_path):
    with under_rules_version(2, tmp_path / "old.db") as old:
        old.given("new --system simbran", "add Bruno climb=35:DE", WIDE)
        assert old.when("check Bruno climb = 3", "result") == "slips"
