"""Dates and times are those of the table's own clock, wherever the reader is."""

import pytest

from support.forging import event, parsed, relink, saved

EIGHT_IN_NEW_YORK = "2031-12-25T20:00:00-05:00"


@pytest.mark.parametrize(
    "line",
    [
        *(f"export --format {format}" for format in ("html", "markdown", "csv")),
        *(f"export --story --format {format}" for format in ("html", "markdown")),
        *(f"stats --language --format {format}" for format in ("html", "csv")),
        "stats --language",
        "explain 3",
        "log",
    ],
)
def test_an_evening_in_new_york_is_not_dated_tomorrow(table, shell, line):
    table.given("new night --system zuria", "add Ane", "roll d6", "language Ane register=yes")
    lines = parsed(table.exported("--gm"))
    for number in range(1, len(lines) + 1):
        event(lines, number, "opened")["at"] = EIGHT_IN_NEW_YORK
    relink(lines)
    shown = shell("--from", saved(lines), "--json", *line.split())[1]
    assert "2031-12-25" in shown and "2031-12-26" not in shown
