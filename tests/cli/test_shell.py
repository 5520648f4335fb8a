import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import rollbook
from rollbook.cli import terminal
from rollbook.infrastructure import progress
from rollbook.infrastructure.commands.interpreter import run_line
from support.forging import parsed
from support.table import PROGRAM


@pytest.fixture
def shell(shell):
    shell("new", "night", "--system", "zuria")
    shell("add", "Malen", "Old Tom")
    return shell


@pytest.mark.parametrize(
    ("faces", "total"), [(["--+0"], -3), (["----"], -6), (["--", "+0"], -3), (["−", "–", "+0"], -3)]
)
def test_words_that_look_like_options_are_words(shell, faces, total):
    assert shell.json("check", "Old Tom", "-2:very dark", "=", *faces)["total"] == total


def test_the_global_options_work_before_or_after_the_command(shell):
    shell("--db", "other.db", "new", "--system", "dice")
    for arguments in (["--db=other.db", "--json", "state"], ["state", "--json", "--db", "other.db"]):
        assert json.loads(shell(*arguments)[1])["system"] == "dice"


def test_the_current_session_is_the_one_last_made_or_chosen(shell):
    shell("new", "second", "--system", "dice")
    assert shell.json("state")["session"] == "second"
    assert shell.json("note", "x", "--session", "ni")["session"] == "night"
    assert shell.json("state")["session"] == "second"
    shell("use", "night")
    assert shell.json("state")["session"] == "night"


def test_a_note_and_its_reason_come_through_the_shell_whole(shell):
    shell("note", "it's", '"#1"', "--why", 'she said "so"')
    assert [shell.json("explain", "3")[key] for key in ("text", "why")] == ['note: it\'s "#1"', 'she said "so"']


@pytest.mark.parametrize("line", [["check", "Old Tom", "+1"], ['check "Old Tom" +1']])
def test_amend_takes_its_line_as_words_or_quoted(shell, line):
    shell("check", "Malen", "=", "0000")
    assert shell.json("amend", "3", *line, "--rejudge")["total"] == 1


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("check Nobody", 1),
        ("explain 99", 1),
        ("verify nothing.jsonl", 1),
        ("check", 2),
        ("chek", 2),
        ("log --loud", 2),
        ("--db", 2),
    ],
)
def test_bad_input_gets_one_line_and_its_exit_status(shell, line, status):
    found, output, errors = shell(*line.split())
    assert (found, output, errors.count("\n")) == (status, "", 1)
    assert shell.json(*line.split()) == {"error": errors.strip()}


@pytest.mark.parametrize(
    "line",
    [
        "sessions",
        "log",
        "receipt",
        "stats",
        "replay",
        "export",
        "help",
        "help log",
        "odds 2d6",
        "history Malen",
        "--help",
    ],
)
def test_json_works_everywhere(shell, line):
    status, output, _ = shell("--json", *line.split())
    assert (status, output.count("\n"), type(json.loads(output))) == (0, 1, dict)


def test_a_script_stops_at_its_first_refused_line_and_names_it(shell):
    Path("script.txt").write_text("# a comment\n\nnote one\ncheck Nobody\nnote two\n")
    status, _, errors = shell("play", "script.txt")
    assert (status, errors.startswith("Line 4: Nobody"), shell.json("state")["entry"]) == (1, True, 3)
    assert (shell("play", "script.txt", "--keep-going")[0], shell.json("state")["entry"]) == (1, 5)


def test_a_pipe_gets_each_reply_before_it_sends_the_next_line(shell):
    with subprocess.Popen([*PROGRAM, "--json", "play"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as play:
        for entry in (3, 4):
            play.stdin.write("note ñ\n".encode("cp1252"))
            play.stdin.flush()
            assert json.loads(play.stdout.readline())["entry"] == entry


def test_help_opens_no_book_and_imports_nothing_heavy():
    code = "import sys; from rollbook.cli import main; main.run(['--help']); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "click" in modules and not {"sqlalchemy", "msgspec", "prompt_toolkit", "jinja2"} & set(modules)


def test_the_shell_completes_commands():
    asking = {"_ROLLBOOK_COMPLETE": "bash_complete", "COMP_WORDS": "rollbook ini", "COMP_CWORD": "1"}
    assert (
        subprocess.run(PROGRAM, env=os.environ | asking, capture_output=True, text=True).stdout == "plain,initiative\n"
    )


def test_progress_shows_only_after_a_second_and_is_wiped(capsys, monkeypatch):
    clock = iter([0, 0.5, 1.5, 1.5])
    monkeypatch.setattr(terminal.time, "monotonic", lambda: next(clock, 1.5))
    watching = progress.watcher.set(terminal.Ticker())
    assert sum(progress.tracked(range(300), "reading")) == 44850
    progress.watcher.reset(watching)
    assert [part.strip() for part in capsys.readouterr().err.split("\r")] == ["", "reading... 256", "", ""]


def test_the_demo_plays_every_game_twice_over_and_leaves_the_users_book_alone(shell):
    def own_files():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file() and path.parts[0] != "tour"}

    before = own_files()
    for _ in range(2):
        reply = shell.json("demo", "--folder", "tour")
    told = "\n".join(reply["transcript"])
    assert all(words in told for words in ("Athkri", "Jaun Zuria", "Simbran", "keeps the Joker", "a chip", "undone"))
    fight = told[told.index("> log --players") :]
    assert all(words in fight for words in ("+? vs 15", "down", "Troll's sheet is revealed", "PASSED"))
    assert (reply["verify"]["ok"], reply["doctored"]["ok"], own_files()) == (True, False, before)
    assert rollbook.verify("tour/crypt.html")["entries"] == len(parsed(Path("tour/crypt.jsonl").read_text("utf-8")))


@pytest.mark.parametrize("line", ["roll d6 --db {} # why", "amend 3 roll d6+1 --session night --db={} --rejudge"])
def test_global_options_on_a_line_stay_out_of_the_record(shell, line):
    Path("script.txt").write_text(f"roll d6\n{line.format('book.db')}")
    assert shell("--db", "book.db", "play", "script.txt")[0] == 0
    assert shell.json("explain", "4")["line"] in ("roll d6 # why", "amend 3 roll d6+1 --rejudge")


def test_a_confirmed_undo_is_refused_if_the_log_has_moved(shell, table):
    def meanwhile(question):
        shell("note", "from another terminal")
        return True

    table.given("note one", "note two")
    with pytest.raises(rollbook.Refusal, match="meanwhile"):
        run_line(table._workspace, "undo --to 2", confirm=meanwhile)
    assert table.when("explain 5", "in_force") is True


def test_an_export_named_on_one_line_is_read_anew_on_the_next(shell, table):
    table.export("night.jsonl")
    before = table.when("state --from night.jsonl", "entry")
    table.run("note the gate opens")
    table.export("night.jsonl")
    assert table.when("state --from night.jsonl", "entry") == before + 1


def test_an_export_cannot_become_the_books_current_session(shell, table):
    table.export("night.jsonl")
    table.refuses("use night --from night.jsonl", "--session")


def test_a_file_whose_name_starts_with_a_tilde_is_just_a_file(shell):
    assert (shell("export", "-o", "~night.md")[0], Path("~night.md").exists()) == (0, True)


def test_the_api_raises_only_refusals(shell):
    with rollbook.open_book("book.db/inside.db") as book, pytest.raises(rollbook.Refusal, match="cannot be used"):
        book.run("new --system dice")
