from pathlib import Path

import pytest

SYSTEMS = ("dice", "athkri", "zuria", "simbran")


@pytest.fixture(params=SYSTEMS)
def loot(request, table):
    Path("loot.csv").write_text("d100,result\n01-40,coins\n41-97,gem\n98-00,crown\n", encoding="utf-8")
    table.given(f"new first --system {request.param}", "add Ana", "table loot loot.csv")
    return table


def test_a_roll_takes_the_headers_die_or_its_own(loot):
    assert loot.when("roll on loot = 00", "total", "result") == (100, "crown")
    assert loot.when("roll Ana d20+30 on lo = 11", "result", "text") == ("gem", "Ana d20+30 on loot: 11 +30 = 41, gem")
    assert loot.when("roll d6-9 on loot = 1", "result") == "coins"
    assert loot.when("state", "tables.loot.1") == {"from": 41, "result": "gem", "success": None}
    assert "1:coins, 41:gem, 98:crown" in loot.text("explain 3")
    loot.refuses("roll on lot", "Did you mean loot?")


def test_odds_list_each_result(loot):
    assert loot.when("odds roll on loot", "results") == {"coins": "2/5", "gem": "57/100", "crown": "3/100"}


def test_mending_a_table_reads_its_rolls_again(loot):
    loot.given("roll on loot = 40")
    loot.refuses("amend 3 table loot 1-39:coins 40-100:gem", "--rejudge")
    loot.given("amend 3 table loot 1-39:coins 40-100:gem --rejudge")
    assert loot.when("explain 4", "result") == "gem"
    assert loot.when("verify", "ok")


def test_a_table_can_be_undone_and_carries_over(loot):
    loot.given("undo")
    loot.refuses("roll on loot", "No table")
    loot.given("redo", "table few 1-3:a 4-5:b", "end", "new second --after first")
    assert loot.when("roll on few = 5", "text") == "d5 on few: 5 = 5, b"
    assert loot.when("verify --campaign", "ok")


def test_a_secret_roll_keeps_its_result_from_the_players(loot):
    loot.given("roll on loot = 99 --secret")
    assert "crown" not in loot.text("log --players")
    assert loot.when("verify --players", "ok")


@pytest.mark.parametrize(
    ("rows", "dice"),
    [
        ("1-4:a 5-6:b", "d6"),
        ("1:a 2:b 3:c", "d3"),
        ("1:a 41:b 98:c", "d100"),
        ("2-6:a 7-12:b", "2d6"),
        ("0-4:a 5-9:b", "d10-1"),
        ("<=3:a 4-8:b", "d8"),
    ],
)
def test_without_a_header_the_dice_span_the_rows(table, rows, dice):
    table.given("new --system dice", f"table t {rows}")
    assert table.when("roll on t", "text").startswith(f"{dice} on t")


def test_a_row_gives_the_outcome_unless_there_is_a_target(table):
    table.given("new --system dice", "table t 1-4:slip:no 5-6:grip:yes")
    assert table.when("roll on t = 4", "outcome") == "failure"
    assert table.when("roll on t vs 4 = 4", "outcome", "result") == ("success", "slip")
    assert table.when("odds roll on t", "success") == "1/3"


def test_one_simbran_table_serves_checks_and_rolls(table):
    table.given("new --system simbran", "add Bruno climb=20", "table general 1:nothing:no 76:done:yes")
    assert table.when("check Bruno climb = 60", "result") == table.when("roll on general = 80", "result") == "done"
