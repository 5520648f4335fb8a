"""Party sheets with more in them than names and numbers."""

from pathlib import Path

import pytest


def load(table, text, system="dice"):
    Path("party.csv").write_text(text, "utf-8")
    table.given(f"new --system {system}")
    return " ".join(table.when("add --file party.csv", "warnings"))


def test_what_is_clear_is_loaded_and_the_rest_is_named(table):
    warnings = load(table, "Party Member Name,Class,HP,Dodge,Speed\nAna,Bard,7 (2d6),45%,30\nIker,Monk,—,n/a,fast\n")
    assert table.sheet("Ana", "stats") == {"hp": 7, "dodge": 45, "speed": 30}
    assert table.sheet("Iker", "stats") == {}
    assert all(words in warnings for words in ("column class", "7 (2d6) as 7", "45% as 45", "speed fast in row 3"))


@pytest.mark.parametrize(
    "text",
    [
        "Player Name,Character Name,hp\nJo,Ana,3\n",
        "Character list\nCharacter class,Character name,hp\nbard,Ana,3\n",
        "PC name,type,hp\nAna,Character,3\n",
        ",name,hp\n0,Ana,3\n",
        "#,name,hp\n1,Ana,3\n",
        "#,PC name,type,hp\n1,Ana,Character,3\n",
        "Name,Character,hp\nAna,brave,3\n",
    ],
)
def test_the_column_of_names_is_found(table, text):
    load(table, text)
    assert table.sheet("Ana", "stats") == {"hp": 3}


def test_text_that_the_game_takes_is_not_passed_over(table):
    assert load(table, "name,swim,climb\nBruno,talent,35:DE\n", "simbran") == ""
    assert table.sheet("Bruno", "stats") == {"swim": "talent", "climb": 35}


def test_a_text_column_is_no_slip_for_a_stat(table):
    assert "column lucky" in load(table, "name,lucky\nAna,very\n", "athkri")


@pytest.mark.parametrize(
    ("cell", "value"), [("1.20E+01", 12), ("1\u202f200", 1200), ("１２", 12), ("'12", 12)], ids=ascii
)
def test_a_number_is_read_however_it_was_formatted(table, cell, value):
    assert load(table, f"name,hp\nAna,{cell}\n") == ""
    assert table.sheet("Ana", "stats.hp") == value


@pytest.mark.parametrize(
    ("heading", "first", "second", "is_npc"),
    [("PNJ", "no", "sí", True), ("png", "", "sì", True), ("png", "a.png", "b.png", False)],
)
def test_a_spanish_or_italian_column_says_who_is_an_npc(table, heading, first, second, is_npc):
    load(table, f"name,dex,{heading}\nAna,1,{first}\nOrco,2,{second}\n")
    assert [each["npc"] for each in table.state()["characters"].values()] == [False, is_npc]
