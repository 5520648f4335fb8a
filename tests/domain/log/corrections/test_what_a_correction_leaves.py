"""The turns that were played, and how the sheets stand afterwards."""

import pytest

from support.table import under_rules_version

FIGHT = ("new --system d20", "add Ana Bo hp=20", "add Ogre hp=10 --npc", "initiative Ana=20 Ogre=15 Bo=10")


@pytest.mark.parametrize("correction", ["amend 5 damage Ogre 9", "undo 5 --rejudge", "heal Ogre 1 --after 5"])
def test_turns_stay_as_they_were_played(table, correction):
    table.given(*FIGHT, "damage Ogre 10", "next", "next", correction)
    assert table.when("state", "turn", "round", "characters.Ogre.down") == ("Ana", 2, False)
    assert table.when("next", "text") == "Ogre's turn, round 2"
    assert table.when("verify --players", "findings") == table.when("verify", "findings") == []


def test_the_first_turn_stays_too_until_the_order_itself_is_mended(table):
    table.given(*FIGHT[:3], "damage Ogre 10", "initiative Ogre=20 Ana=15", "amend 4 damage Ogre 9")
    assert table.when("state", "turn") == "Ana"
    table.run("amend 5 initiative Bo=20 Ana=15")
    assert table.when("state", "turn") == "Bo"


def test_turns_stay_in_a_game_with_an_order_of_its_own(table):
    table.given("new --system zuria", "add Malen Wolf Unai", "initiative = ++++ / 0000 / ----")
    table.given("damage Wolf 20 direct", "next", "amend 4 damage Wolf 1 direct")
    assert table.when("state", "turn") == "Unai"


def test_under_older_rules_the_turns_are_worked_out_again():
    with under_rules_version(2, "older.db") as table:
        table.given(*FIGHT, "damage Ogre 10", "next", "next", "amend 5 damage Ogre 9 --rejudge")
        assert table.when("state", "turn", "round") == ("Bo", 1)


def test_a_what_if_and_an_amendment_list_how_the_sheets_stand(table):
    table.given("new --system d20", "add Ana hp=16", "add Bo hp=20", "damage Bo 16", "heal Bo 1")
    sheets = [
        {"who": "Ana", "thing": "hp", "was": 16, "now": 0},
        {"who": "Ana", "thing": "down", "was": False, "now": True},
        {"who": "Bo", "thing": "hp", "was": 5, "now": 20},
    ]
    assert table.when("whatif 4 damage Ana 16", "sheets") == sheets
    assert "Bo: hp 5 -> 20" in table.text("whatif 4 damage Ana 16")
    assert "No result" not in table.text("whatif 4 damage Ana 16")
    assert table.when("whatif 4 damage Bo 16 # the same", "sheets") == []
    assert table.when("amend 4 damage Ana 16 --rejudge", "sheets") == sheets


def test_a_players_what_if_shows_nothing_of_a_hidden_sheet(table):
    table.given("new --system d20", "add Ana hp=20", "add Ogre hp=72431 --npc", "damage Ana 5", "damage Ogre 5")
    assert {each["who"] for each in table.when("whatif 4 damage Ana 6 --players", "sheets")} == {"Ana"}


def test_an_amended_entry_gives_its_line_and_its_text_as_they_now_stand(table):
    table.given("new --system dice", "add Ana Bo", "damage Bo 3", "amend 3 damage Ana 4")
    assert table.when("log", "entries.2.line", "entries.2.text") == ("damage Ana 4", "Ana takes 4")
    table.run("undo")
    assert table.when("log", "entries.2.line", "entries.2.text") == ("damage Bo 3", "Bo takes 3")
