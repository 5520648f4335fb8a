"""Exports as a spreadsheet, a chat and a terminal take them."""

import csv
import io
import sys

import pytest

from rollbook.cli.showing import show
from rollbook.infrastructure.results import Exported


@pytest.mark.parametrize(("typed", "mark"), [('";"', ";"), ("semicolon", ";"), ("TAB", "\t"), ("|", "|"), (",", ",")])
def test_a_separator_changes_nothing_but_itself(table, typed, mark):
    table.given("new night --system dice", "roll d6 # one; two, three | four")
    usual = csv.reader(io.StringIO(table.exported("--format csv")))
    chosen = csv.reader(io.StringIO(table.exported("--format csv --separator", typed)), delimiter=mark)
    assert [cells for *cells, _stamp in chosen] == [cells for *cells, _stamp in usual]


def test_a_separator_is_for_csv_and_is_no_letter(table):
    table.given("new night --system dice")
    table.refuses("export -o night.md --separator tab", "is for CSV")
    table.refuses("export -o night.csv --separator e", "semicolon")


def test_markdown_has_no_entities(table):
    table.given("new night --system dice", "note salt & pepper -> <b>")
    assert r"- **2** salt \& pepper -\> \<b\>" in table.exported("--format markdown").splitlines()


FORGED = "é\x1b]0;title\x07 \x9b2J \u202eback\rover\r\n"


def test_a_terminal_is_not_steered_by_an_export(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    show(Exported("csv", False, 1, "", content=FORGED.encode("utf-8-sig")), json=False)
    assert capsys.readouterr().out.splitlines() == [r"é\u001b]0;title\u0007 \u009b2J \u202eback\u000dover"]


def test_a_pipe_gets_the_exact_bytes(capsysbinary):
    show(Exported("csv", False, 1, "", content=FORGED.encode("utf-8-sig")), json=False)
    assert capsysbinary.readouterr().out == FORGED.encode("utf-8-sig")
