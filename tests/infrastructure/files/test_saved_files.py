"""Sheets, tables and scripts, as people and spreadsheets save them."""

import json
from pathlib import Path

import pytest

SHEET = "name,agility,euskara,npc\nIñaki,-1,2,\nO'Brien,2,,yes\n"
TABLE = "from,result,success\n-10,così così,no\n50,done,yes\n"
SCRIPT = 'new --system zuria\nadd "Old Iñaki" agility=-1\ncheck "old inaki" agility -2 = --+0\n'

ENCODINGS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows-1252": lambda text: text.replace("-", "–").encode("cp1252"),
    "minus signs": lambda text: text.replace("-1", "−1").replace("= --", "= −−").encode(),
    "curly": lambda text: text.replace("'", "’").replace(' "', " “").replace('" ', "” ").encode(),
    "blank rows": lambda text: ("\n" + text.replace("\n", "\n \n")).encode(),
}
LAYOUTS = {
    "semicolons": lambda text: text.replace(",", ";").encode(),
    "tabs": lambda text: text.replace(",", "\t").encode(),
    "a hint": lambda text: ("sep=;\n" + text.replace(",", ";")).encode(),
    "a title": lambda text: ("Our table, winter\n;;\n" + text.replace(",", ";")).encode(),
    "blank cells": lambda text: (",,,,\n" + "".join(f",{row},\n" for row in text.splitlines())).encode(),
    "spaces": lambda text: text.replace(",", " ,\u00a0 ").encode(),
    "capitals": lambda text: (text.split("\n")[0].upper() + text[text.index("\n") :].replace("yes", "Yes")).encode(),
    "remarks": lambda text: text.replace("\n", ",remarks\n").encode(),
    "a code fence": lambda text: f"```csv\n{text}```\n".encode(),
    "decimals": lambda text: text.replace(",2,", ",2.0,").replace("50,", "50.00,").encode(),
}
FORMS = ENCODINGS | LAYOUTS


@pytest.mark.parametrize("save", FORMS.values(), ids=FORMS)
def test_a_sheet_and_a_table_read_the_same(table, save):
    Path("sheet.csv").write_bytes(save(SHEET))
    Path("table.csv").write_bytes(save(TABLE))
    table.given("new --system zuria", "add --file sheet.csv")
    assert table.sheet("Iñaki", "stats.agility", "stats.euskara", "npc") == (-1, 2, False)
    assert table.sheet("O'Brien", "stats.agility", "npc") == (2, True)
    table.given("new --system simbran", "table general table.csv")
    assert table.when("state", "tables.general") == [
        {"from": -10, "result": "così così", "success": False},
        {"from": 50, "result": "done", "success": True},
    ]


@pytest.mark.parametrize("save", ENCODINGS.values(), ids=ENCODINGS)
def test_a_script_reads_the_same(shell, save):
    Path("script.txt").write_bytes(save(SCRIPT))
    status, output, _ = shell("play", "script.txt", "--json")
    last = json.loads(output.splitlines()[-1])
    assert (status, last["who"], last["total"]) == (0, "Old Iñaki", -4)


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("name,luck\nAna,2\nBo,two\n", "Row 3: luck must be a whole number"),
        ("name,luck\nAna,1.000\n", "Row 2: luck must be a whole number"),
        ("name,luck\nAna,2\nana,1\n", "Row 3: ana is in the file twice"),
        ("name,luck\n,2\n", "Row 2: it has stats but no name"),
        ("name,luck\nAna,2,3\n", "Row 2: 3 is in column 3"),
        ("name,luck,LUCK\nAna,2,3\n", "Row 1: two columns"),
        ("name,lukc\nAna,2\n", "nearly spells luck"),
        ('name,luck\n"Ana,2\nBo,1\n', "Row 2"),
        ("name,luck\nAna,2\nTotal,2\n", "Row 3: it looks like a row of totals"),
        ("Ana,2\n", "header row"),
        ("PK\x03\x04", "Save it as CSV"),
        ("name\n" + "x" * 5_000_000, "over 5 MB"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_ambiguous_names_the_row_and_writes_nothing(table, text, saying):
    Path("sheet.csv").write_text(text)
    table.given("new --system athkri")
    table.refuses("add --file sheet.csv", saying)
