"""An option for any command is obeyed or refused on every kind of line, and never dropped."""

import json
from pathlib import Path

import pytest

from support.screen import screen_on


@pytest.fixture(autouse=True)
def evenings(table):
    table.given('new "the other" --system dice', "note first", "new now --system dice", "note first")


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("note it's a trap --session the", "note: it's a trap"),
        ('note --session "the other" a 6" nail', 'note: a 6" nail'),
        ("note a trap --SESSION=the --why 'I said so' --secret", "a trap"),
        ("note a trap –session the", "note: a trap"),
        ("note --after 1 --session the a trap", "note: a trap"),
        ("scene The crypt --session the", "The crypt"),
        ("title The crypt --json --session the", "The crypt"),
        ("amend 2 note a trap --session the --rejudge", "a trap"),
        ("roll d6 = 4 —session the", "d6: 4"),
    ],
)
def test_a_line_goes_to_the_session_that_it_names(table, line, text):
    reply = table.run(line)
    assert (reply["session"], text in reply["text"], "session" in reply["text"].lower()) == ("the other", True, False)
    assert (table.state()["session"], table.state()["entry"]) == ("now", 2)


def test_a_script_obeys_the_options_on_a_note(shell):
    Path("script").write_text("note a trap --session the --json\nscene Cripta --lang es\n", "utf-8")
    first, second = shell("play", "script")[1].splitlines()
    assert (json.loads(first)["session"], json.loads(first)["text"]) == ("the other", "note: a trap")
    assert "escena" in second.lower() and "--lang" not in second


def test_a_note_goes_after_the_entry_that_its_end_names(table):
    table.given("note a trap --after 1")
    said = table.ledger.entry(3).said
    assert (said.after, said.command.text) == (1, "a trap")


@pytest.mark.parametrize(
    "text", ["try --json for scripts", 'he typed "--session other" and ran', "a cry —from above", "--sessions galore"]
)
def test_text_stays_text(table, text):
    assert table.when(f"note {text}", "text") == f"note: {text}"


def test_a_note_that_was_quoted_for_the_shell_stays_whole(shell):
    assert shell.json("note", "type --session the")["text"] == "note: type --session the"


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("note a trap --db postgresql://gm:hunter2@127.0.0.1/club", "--db cannot change"),
        ("note a trap --players", "--players"),
        ("note a trap --from night.jsonl", "only for looking"),
        ("note a trap --session", "--session needs a value"),
        ("note a trap --session nowhere", "no session called nowhere"),
        ("note a trap --session the # at the door", "middle of the text"),
        ("new third --system dice --session now", "new has no option --session"),
        ("backup safe.db --session now", "backup has no option --session"),
        ("verify night.jsonl --session now", "--from night.jsonl"),
        ("state --secret", "--secret"),
        ("log --why curious", "--why"),
    ],
)
def test_what_cannot_be_obeyed_is_refused(table, line, saying):
    table.given("export -o night.jsonl")
    table.refuses(line, saying)
    assert (table.state()["entry"], table.when("sessions", "sessions.#")) == (2, 2)


def test_the_screen_obeys_or_refuses_them_too(table):
    with screen_on("book.db") as screen:
        assert screen.run("note a trap --session the")["kind"] == "done"
        explained = screen.run("explain 3 --session the")
        assert ("a trap" in explained["text"], explained.get("entry")) == (True, None)
        assert "Leave out --json" in screen.run("note a trap --json")["text"]
        assert "Leave out --lang" in screen.run("state --lang es")["text"]
    assert (table.state()["entry"], table.when("state --session the", "entry")) == (2, 3)
