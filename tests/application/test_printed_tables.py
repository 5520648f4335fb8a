"""Tables as books print them."""

from pathlib import Path

import pytest

from rollbook.domain.language.cells import Row
from rollbook.domain.language.tables import table_in


@pytest.fixture(autouse=True)
def seated(table):
    table.given("new --system simbran")


def saved(text):
    Path("t.csv").write_text(text.replace("/", "\n"), "utf-8")
    return "t.csv"


def starts(table):
    return [row["from"] for row in table.when("state", "tables.general")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("d100,Result/01–40,a/41-97,b/98,c/99–00,d", [1, 41, 98, 99]),
        ("Loot d100/Roll (d%),Treasure/01—99,a/00,b", [1, 100]),
        ("from,to,result/1,98,a/99,0,b", [1, 99]),
        ("from,to,result/1,100,a/101,,b", [1, 101]),
        ("from,result/00,a/50,b", [0, 50]),
        ("from,result/00,c/96,b/01,a", [1, 96, 100]),
        ("d100,result/00-09,a/10-99,b", [0, 10]),
        ("d100;result/1-96;a/97,98;b/99,00;c", [1, 97, 99]),
        ("total;result/-7 - -1;a/0 to 10;b/11,12;c/13+;d", [-7, 0, 11, 13]),
        ("2d6,result/6 or less,a/7..9,b/>9,c", [6, 7, 10]),
        ("d66,result/11-16,a/21-66,b", [11, 21]),
        ("1-3,a/4-6,b", [1, 4]),
        ("| d6 | Result |/|---|:--|/| 1-3 | a |/| 4-6 | b |", [1, 4]),
    ],
    ids=ascii,
)
def test_a_file_gives_each_row_its_start(table, text, expected):
    assert table.when(f"table general {saved(text)}", "warnings") == []
    assert starts(table) == expected


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("01-40:coins 41-00:gem", [1, 41]),
        ("01:ambush 96:dragon 00:wish", [1, 96, 100]),
        ("-7--1:a 0—10:b 11,12:c 13+:d:yes", [-7, 0, 11, 13]),
        ("1+:all", [1]),
        ("0:a 50:b", [0, 50]),
    ],
    ids=ascii,
)
def test_typed_rows_take_the_same_forms(table, rows, expected):
    table.given(f"table general {rows}")
    assert starts(table) == expected


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("from,to,result/1,97,a/99,00,b", "Row 3: No row covers 98"),
        ("d20,result/1-5,a/9-20,b", "No row covers 6-8"),
        ("d20,result/1-10,a/10-20,b", "1-10 and 10-20 overlap at 10"),
        ("d20,result/1+,a/5-20,b", "overlap at 5"),
        ("d20,result/10-5,a", "runs backwards"),
        ("d20;result/1,3;a", "not a run"),
        *(
            (f"d20,result/{date},a", "into a date")
            for date in ("02-Jan", "Jan-40", "2024-01-02", "01.02.2024", "3-ene")
        ),
    ],
)
def test_a_broken_table_is_refused_and_the_fault_named(table, text, saying):
    table.refuses(f"table general {saved(text)}", saying)


def test_a_last_zero_that_may_have_been_00_warns(table):
    assert "write 100" in table.when("table general 1:a 96:b 0:c", "warnings.0")


@pytest.mark.parametrize(
    ("heading", "last", "die", "end"), [("d%", "41-00", "d100", 100), ("2W6+1", "41+", "2d6+1", None)]
)
def test_the_die_and_the_end_are_kept(heading, last, die, end):
    found = table_in([Row(1, (heading, "result")), Row(2, ("1-40", "a")), Row(3, (last, "b"))], pytest.fail)
    assert (found.die, found.end) == (die, end)


@pytest.mark.parametrize("name", ["T-8", "t8", "T–8"], ids=ascii)
def test_t_8_is_the_general_table(table, name):
    assert table.when(f"table {name} 1:done:yes", "warnings") == []
    assert table.when("check gm +10 = 50", "result") == "done"
