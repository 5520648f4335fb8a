"""An evening's title, in `sessions` and in exports."""

import pytest

from rollbook.infrastructure.application.sessions import Sessions


@pytest.mark.parametrize(
    ("lines", "title"),
    [
        ([], None),
        (["title Cave"], "Cave"),
        (["title Cave", "undo"], None),
        (["title Cave", "undo", "redo"], "Cave"),
        (["title Cave", "title Crypt", "undo"], "Cave"),
        (["title Cave", "title Crypt", "amend 2 title Inn"], "Crypt"),
        (["title Cave", "amend 2 title Inn"], "Inn"),
        (["title Cave", "amend 2 title Inn", "undo"], "Cave"),
        (["title Cave", "amend 2 note Inn"], None),
    ],
)
def test_sessions_shows_the_title_in_force(table, lines, title):
    table.given("new --system dice", *lines)
    assert table.when("sessions", "sessions.0.title") == title


def test_an_uncorrected_title_needs_no_load(table, monkeypatch):
    table.given("new --system dice", "roll d6", "undo", "title Cave", "roll d6", "undo")
    monkeypatch.delattr(Sessions, "reading")
    assert "open  Cave" in table.text("sessions")


def test_exports_are_headed_by_it(table):
    table.given("new night --system dice", "title The <b> cave")
    assert table.exported("--format markdown").startswith("# night: The \\<b\\> cave\n")
    assert "<h1>night: The &lt;b&gt; cave</h1>" in table.exported("--format html")
