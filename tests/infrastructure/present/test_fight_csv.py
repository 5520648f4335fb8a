"""The rows and columns that the features add to a CSV file, and what a recap says of hidden sheets."""

import csv
import io
from pathlib import Path

import pytest

from support.fight import FIGHT, HIDDEN_NUMBERS, MARKUP
from support.table import under_rules_version

RELEASED = (
    "entry,time,scene,who,what,faces,source,modifiers,total,target,outcome,in_force,reason,kind,result,notes,session"
)


def rows(table, kind, *columns, options=""):
    found = csv.DictReader(io.StringIO(table.exported("--format csv", options).lstrip("\ufeff")))
    return [tuple(row[column] for column in columns) for row in found if row["kind"] == kind]


def test_each_feature_has_its_rows(table):
    table.given(*FIGHT, "next", "untag Ana blessed", "heal Goblin1 2", "discard Ana Ks", "shuffle action")
    assert rows(table, "damage", "who", "by", "total", "value", "maximum")[0] == ("Goblin1", "Ana", "8", "0", "7")
    assert rows(table, "down", "who", "round") == rows(table, "up", "who", "round") == [("Goblin1", "1")]
    assert rows(table, "counter", "command", "what", "value", "maximum")[-1] == ("spend", "slots", "2", "4")
    assert rows(table, "tag", "who", "value") == [("Goblin2", ""), ("Goblin3", ""), ("Ana", "3"), ("Ana", "2")]
    assert rows(table, "untag", "who", "what") == [("Ana", "blessed")]
    assert rows(table, "clock", "what", "value", "maximum") == [("alarm", "0", "6"), ("alarm", "2", "6")]
    assert rows(table, "order", "who", "value", "total")[0] == ("Ana", "1", "20")
    assert rows(table, "turn", "who") == [("Ana",), ("Klarg",)]
    assert {what for (what,) in rows(table, "draw", "what")} == {"Ks", "7h", MARKUP, "'=1+1"}
    assert rows(table, "give", "who", "what", "to", "deck") == [("Ana", "7h", "Byron", "action")]
    assert rows(table, "discard", "deck") == rows(table, "shuffle", "deck") == [("action",)]


def test_damage_from_athkris_cards_names_who_dealt_it(table):
    table.given("new --system athkri", "add Ana Bo", "damage Bo 2d6 by Ana", "damage Bo 1d6")
    assert rows(table, "damage", "who", "by") == [("Bo", "Ana"), ("Bo", "")]


def test_the_players_table_holds_no_hidden_number(table):
    table.given(*FIGHT)
    assert rows(table, "roll", "who", "modifiers", "total", "gm_only")[0] == ("Klarg", "", "", "false")
    assert rows(table, "roll", "modifiers", "total", "gm_only", options="--gm")[0] == ("5419", "5426", "true")
    assert [number for number in HIDDEN_NUMBERS if number in table.exported("--format csv")] == []


@pytest.mark.parametrize("name", ["cave.csv", "cave.md"])
def test_an_export_that_shows_a_hidden_sheet_is_known_for_the_gms(table, name):
    table.given(*FIGHT, f"export -o {name}", f"export -o {name}", f"export --gm -o {name} --force")
    table.refuses(f"export -o {name}", "--force")
    assert "8731" in Path(name).read_text("utf-8")


def test_a_session_under_the_first_rules_has_the_same_columns_as_any(tmp_path):
    with under_rules_version(1, tmp_path / "old.db") as table:
        table.given("new --system zuria", "add Malen Wolf", "initiative Malen Wolf", "next")
        header, *lines = table.exported("--format csv").lstrip("\ufeff").splitlines()
        assert header.startswith(f"{RELEASED},") and header.endswith(",actor,call,grade,reroll_of,stamp")
        assert {(len(row), row[13]) for row in csv.reader(lines)} == {(37, "roll")}
