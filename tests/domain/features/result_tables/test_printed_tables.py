"""Tables as books print them."""

from pathlib import Path

import pytest

from rollbook.domain.features.result_tables.rows import table_in
from rollbook.domain.syntax.cells import Row
from rollbook.infrastructure.files.sources import DISK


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
        ("d20,result/1-5,a/6-16,b", "No row covers 17-20, which d20 can roll"),
        ("2d6,result/3-12,a", "No row covers 2, which 2d6 can roll"),
        ("d8+d12,result/2-19,a", "No row covers 20,"),
        ("2d20kh1,result/1-20,a", "not a sum of dice"),
        ("chance,result/50%,a/40%,b", "add up to 90%"),
        ("weight,result/1,a/lots,b", "Row 3: lots is not a weight"),
        ("weight,result/0,a", "add up to between 1 and"),
        ("l-2,a/3-6,b", "Row 1: l-2 is not a whole number"),
        ("d6,result/1-6,#REF!", "Row 2: a formula has an error"),
        ("|d6|a|/|-|-|/|1-6|x | y|", "Row 3 of t.csv: it has more cells than the header"),
        ("|d6|a|/|-|-|/|1-6|x|//|d4|b|/|-|-|/|1-4|y|", "another table or list at line 5"),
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


def test_a_last_zero_that_may_have_been_00_is_refused(table):
    table.refuses("table general 1:a 96:b 0:c", "could mean 0 or 100")


@pytest.mark.parametrize(
    ("heading", "last", "die", "end"), [("d%", "41-00", "d100", 100), ("2W6-1", "41+", "2d6-1", None)]
)
def test_the_die_and_the_end_are_kept(heading, last, die, end):
    found = table_in([Row(1, (heading, "result")), Row(2, ("1-40", "a")), Row(3, (last, "b"))], pytest.fail)
    assert (found.die, found.end) == (die, end)


@pytest.mark.parametrize("name", ["T-8", "t8", "T–8"], ids=ascii)
def test_t_8_is_the_general_table(table, name):
    assert table.when(f"table {name} 1:done:yes", "warnings") == []
    assert table.when("check gm +10 = 50", "result") == "done"


@pytest.mark.parametrize(
    ("text", "dice", "rows"),
    [
        ("d8+d12,result/2-10,a/11-20,b", "d8+d12", {2: "a", 11: "b"}),
        ("Roll (1d8 + 1d12),result/2-10,a/11-20,b", "1d8+1d12", {2: "a", 11: "b"}),
        ("4dF,result/0 or less,a/1+,b", "4dF", {0: "a", 1: "b"}),
        ("d20 + level,result/2-10,a/11-30,b", "d20", {2: "a", 11: "b"}),
        ("d10,result/0-4,a/5-9,b", "d10-1", {0: "a", 5: "b"}),
        ("d100,result/00,c/01-50,a/51-99,b", "d100", {100: "c", 1: "a", 51: "b"}),
        ("weight,result/1,a/2,b/3,c", "d6", {1: "a", 2: "b", 4: "c"}),
        ("Find,Weight/a,2/never,0/b,5", "d7", {1: "a", 3: "b"}),
        ("Chance (%);Find/12,5;a/87,5;b", "d200", {1: "a", 26: "b"}),
        ("weight,result/0.25,a/0.75,b", "d4", {1: "a", 2: "b"}),
        ("d4,Item,Weight/1-2,a,5/3-4,b,-", "d4", {1: "Item: a; Weight: 5", 3: "Item: b"}),
        ("d4,Item,,d4,Item/1,a,,3,c/2,b,,4,d", "d4", {1: "a", 3: "c", 2: "b", 4: "d"}),
        ("result/a/b/c", "d3", {1: "a", 2: "b", 3: "c"}),
        ("d6 Find/1-2 a rope/3–6: b", "d6", {1: "a rope", 3: "b"}),
        ("No.,Find/1,a/2,b", "d2", {1: "a", 2: "b"}),
        (
            "# Finds//Roll, then look.//| d6 | Find |/|:-:|:-:|/| **1-2** | *a* |/| 3-6 | b \\| c |/The end.",
            "d6",
            {1: "a", 3: "b | c"},
        ),
        ("| | |/|-|-|/| 1-2 | [a](x)<br>b |/| 3-4 | <name> |", "d4", {1: "a b", 3: "<name>"}),
        ("d4 | Find/--|--/1-2 | a//Overleaf://d4 | Find/--|--/3-4 | b", "d4", {1: "a", 3: "b"}),
        ("1. a, or so/1. b", "d2", {1: "a, or so", 2: "b"}),
    ],
    ids=ascii,
)
def test_a_table_is_rolled_as_it_is_printed(text, dice, rows):
    found = table_in(DISK.rows(saved(text), None, pytest.fail), pytest.fail)
    assert (found.dice, {row.start: row.result for row in found.rows}) == (dice, rows)


def test_a_column_beside_the_result_is_named_as_unread(table):
    assert "not Value" in table.when(f"table general {saved('d4,result,Value/1-4,a,5')}", "warnings.0")
