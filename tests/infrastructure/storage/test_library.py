"""The library, as a book keeps it and a table uses it."""

import shutil
from pathlib import Path

import pytest

from support.table import ROOT, Table


@pytest.fixture(autouse=True)
def files(own_home):
    Path("kennel.csv").write_text("name,hp,ac,bite\nHound,11,12,attack d20+3; damage 2d4\nRat,2,10,\n")
    Path("loot.csv").write_text("d6,result\n1-4,{2d6} coins\n5-6,a gem\n")
    Path("yard.txt").write_text("add Hound1-2 like hound\nscene The yard\n")


def found(table, words=""):
    return [each["name"] for each in table.when(f"library {words}", "items")]


def test_it_is_kept_searched_replaced_and_emptied(location):
    with Table(location) as table, Table(location) as other:
        assert [table.when(f"library add {name}", "added") for name in ("kennel.csv", "loot.csv", "yard.txt")] == [
            2,
            1,
            1,
        ]
        assert found(other, "HOU") == ["Hound"]
        Path("kennel.csv").write_text("name,hp\nhound,30\n")
        assert other.when("library add kennel.csv", "warnings") == ["Replaced: hound"]
        table.given("library remove rat", "new --system d20", "add Rex like Hound")
        assert (table.sheet("Rex", "stats.hp"), sorted(found(other))) == (30, ["hound", "loot", "yard"])
        assert table.when("sessions", "sessions.#") == 1


@pytest.mark.parametrize("folder", ["", "rules-2"])
def test_a_released_book_gains_one_and_a_backup_carries_it(folder):
    with Table(shutil.copy(ROOT / "tests/released" / folder / "book.db", "old.db")) as table:
        before = table.when("sessions", "sessions")
        table.given("library add kennel.csv", "backup safe.db", "library remove Hound")
        assert table.when("sessions", "sessions") == before
        table.run("restore safe.db")
        assert (found(table), table.when("verify", "ok")) == (["Hound", "Rat"], True)


def test_an_entry_holds_its_own_copy_and_hides_which_it_is(table):
    table.given(
        "library add kennel.csv", "new --system d20", "add Rex like hound hp=9", "damage Rex 4", "add Fang like Rex"
    )
    table.run("library remove hound")
    assert (table.sheet("Fang", "stats.hp", "hidden"), table.when("verify", "ok")) == ((9, True), True)
    assert "hound" not in table.exported().lower()
    table.refuses("library --players", "only for looking")


def test_an_encounter_is_played_and_undone_whole(table):
    table.given("library add yard.txt", "new --system d20")
    table.refuses("run yard", "line 1 of yard")
    table.given("library add kennel.csv", "run yard")
    assert table.when("state", "characters.#", "scene") == (2, "The yard")
    table.run("undo")
    assert table.when("state", "characters.#", "scene") == (0, None)


def test_a_row_holds_dice_which_a_correction_keeps(table):
    table.given("library add loot.csv", "new --system dice", "table loot like loot")
    assert table.when("roll on loot = 2 / 3 4", "result") == "7 coins"
    assert table.when("amend 3 roll d6+1 on loot --rejudge", "result") == "7 coins"


def test_a_long_spreadsheet_is_read_whole(table):
    Path("many.csv").write_text("name,hp\n" + "".join(f"Orc{at}x,5\n" for at in range(1001)))
    assert table.when("library add many.csv", "added") == 1001
