"""Which stat, character, session or scene a word stands for."""

import pytest

from support.table import under_rules_version


def test_a_short_word_is_its_own_stat(table):
    table.given("new --system dice", "add Ana acrobatics=5 intimidation=4 hpmax=28 stress=2")
    before = table.sheet("Ana", "stats")
    assert table.when("set Ana ac=16 hp=20 int=1 str=3", "warnings") == []
    assert table.sheet("Ana", "stats") == before | {"ac": 16, "hp": 20, "int": 1, "str": 3}


def test_a_short_word_that_begins_a_stat_of_the_game_is_that_stat(table):
    table.given("new --system zuria", "add Malen stress=1 agi=2", "set Malen str=3 biz=4")
    assert table.sheet("Malen", "stats.strength", "stats.agility", "stats.stress") == (3, 4, 1)
    table.refuses("set Malen agilty=2", "nearly spells agility")


def test_a_longer_prefix_is_refused(table):
    table.given("new --system dice", "add Ana Acrobatics=5")
    table.refuses("set Ana acro=6", "Type Acrobatics in full, or add --new")
    assert table.when("set Ana ACROBATICS=7", "warnings") == []
    assert table.when("set Ana acro=1 --new", "warnings") == []
    assert table.sheet("Ana", "stats") == {"Acrobatics": 7, "acro": 1}


@pytest.mark.parametrize("line", ["set Ana stealht=2", "add Bo stealth=1 stealht=2"])
def test_a_near_miss_makes_a_new_stat_with_a_warning(table, line):
    table.given("new --system dice", "add Ana stealth=7")
    assert table.when(f"{line} --new", "warnings") == []
    table.given("undo")
    assert "stealht is a new stat, beside stealth" in table.when(line, "warnings.0")


def test_numbered_stats_are_apart(table):
    table.given("new --system athkri", "add Ana slot10=1 slot2=2")
    table.refuses("check Ana slot1", "Did you mean slot10?")
    assert table.when("set Ana slot1=3", "warnings") == []
    assert table.sheet("Ana", "stats") == {"slot10": 1, "slot2": 2, "slot1": 3}


@pytest.mark.parametrize("line", ["damage Orc1 4", "damage Ana Orc1 4", "roll Orc1 d20", "history orc1", "log Orc1"])
def test_a_numbered_name_does_not_begin_a_longer_number(table, line):
    table.given("new --system dice", "add Ana Orc10")
    table.refuses(line, "Orc10")
    assert table.when("damage Orc 4", "damages") == {"Orc10": 4}


def test_nor_does_that_of_a_session_or_a_scene(table):
    table.given("new night12 --system dice", "scene Room 23", "note dust")
    table.refuses("use night1", "night12")
    table.refuses('log --scene "Room 2"', "Room 23")
    table.refuses("log --scene 3", "No scene")
    assert table.when("log --scene 23", "entries.#") == 2


def test_a_stored_stat_in_dice_keeps_its_reading_under_rules_version_1(tmp_path):
    with under_rules_version(1, tmp_path / "old.db") as table:
        table.given("new --system dice", "add Ana slot10=4")
        assert table.when("roll Ana d6+@slot1 = 1", "total") == 5


@pytest.mark.parametrize("second", ["Andoni", "andoni", "Wolf1-2", "gm"])
def test_a_second_name_on_a_side_is_not_taken_for_a_missing_stat(table, second):
    table.given("new --system zuria", "add Malen Andoni Wolf1-2")
    table.refuses(f"check Malen perception {second}", f"put vs before {second}")
    table.given("new --system athkri", "add Malen Andoni Wolf1-2 lore=1")
    table.refuses(f"check Malen lore {second}", "put whole names first.")
