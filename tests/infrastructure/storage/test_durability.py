"""Nothing shown is ever lost. Each of these is done for real."""

import ctypes
import json
import os
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from support import killing
from support.forging import parsed, tamper
from support.systems import needs_posix
from support.table import PROGRAM, Table


@pytest.fixture
def book():
    with Table("book.db") as table:
        table.given("new other --system dice", "roll d6", "new night --system dice", "add Ana", "roll Ana d6")
        table.given("note --secret hush", "note five", "note six")
    return Path("book.db")


def run(*arguments, **options):
    return subprocess.run([*PROGRAM, *arguments], capture_output=True, text=True, timeout=60, **options)


def one_clear_line(done, saying):
    return (done.returncode, done.stdout, len(done.stderr.splitlines()), saying in done.stderr) == (1, "", 1, True)


def test_each_commit_waits_for_the_disk(flushed, book):
    with Table(book) as table, table.app.book.database.connected() as connection:
        settings = [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("synchronous", "fullfsync")]
    assert settings == [2, 1]


@pytest.mark.slow
@needs_posix("fork")
def test_a_kill_at_any_point_loses_nothing_that_was_shown():
    done = subprocess.run([sys.executable, killing.__file__], capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    lengths = json.loads(done.stdout)
    assert len(lengths) == 200 and len(set(lengths)) > 5


@pytest.mark.slow
def test_eight_writers_share_one_session_in_a_book_that_does_not_exist_yet(location):
    Path("script.txt").write_text("new night --system dice\nuse night\n" + "roll 3d1000000\n" * 50)
    command = [*PROGRAM, "--db", location, "--json", "play", "--keep-going", "script.txt"]
    with ExitStack() as stack:
        outputs = [stack.enter_context(Path(f"{n}.out").open("w")) for n in range(8)]
        writers = [stack.enter_context(subprocess.Popen(command, stdout=output)) for output in outputs]
    assert sorted(writer.returncode for writer in writers) == [0] + [1] * 7
    replies = [reply for n in range(8) for reply in parsed(Path(f"{n}.out").read_text())]
    assert ["already a session" in reply["error"] for reply in replies if "error" in reply] == [True] * 7
    rolls = [reply for reply in replies if "faces" in reply]
    assert sorted(reply["entry"] for reply in rolls) == list(range(2, 402))
    assert len({tuple(reply["faces"]) for reply in rolls}) == 400
    with Table(location) as table:
        assert table.verify(receipts=[reply["receipt"] for reply in rolls])["ok"]


@needs_posix("a limit on the size of files")
def test_a_full_disk_stops_a_script_with_all_that_was_shown_kept(book):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    done = run("--json", "play", input=f"note {'x' * 3000}\n" * 100, preexec_fn=limit)
    *shown, refused = parsed(done.stdout)
    assert (done.returncode, done.stderr, "full" in refused["error"], len(shown) > 0) == (1, "", True, True)
    with Table(book) as table:
        assert table.when("verify", "ok", "receipt") == (True, shown[-1]["receipt"])


def as_an_ordinary_user():
    """Root ignores file permissions, unless it gives up the capability to."""
    if os.geteuid() == 0:
        drop_capability, override_permissions = 24, 1
        assert ctypes.CDLL(None).prctl(drop_capability, override_permissions) == 0


@needs_posix("file modes")
def test_a_read_only_book_can_be_read_but_not_written(book):
    before = book.read_bytes()
    book.chmod(0o444)
    assert one_clear_line(run("note", "x", preexec_fn=as_an_ordinary_user), "read-only")
    assert run("verify", preexec_fn=as_an_ordinary_user).returncode == 0
    assert (book.read_bytes(), list(Path().glob("book.db-*"))) == (before, [])


def test_a_locked_book_is_waited_for_and_then_reported(book, shell, monkeypatch):
    monkeypatch.setenv("ROLLBOOK_LOCK_WAIT", "0.2")
    with closing(sqlite3.connect(book)) as other:
        other.execute("BEGIN IMMEDIATE")
        status, _, errors = shell("note", "x")
        assert (status, "locked" in errors, shell.json("state")["entry"]) == (1, True, 6)


@pytest.mark.parametrize(
    ("spoil", "saying"),
    [
        (lambda book: book.write_text("Dear diary. " * 99), "not a Rollbook book"),
        (lambda book: tamper(book, "UPDATE rollbook_book SET format = 2"), "Upgrade Rollbook"),
        (lambda book: tamper(book, "DROP TABLE rollbook_book"), "another program's database"),
        (lambda book: os.truncate(book, 5000), "is damaged"),
    ],
)
@pytest.mark.parametrize("line", ["log", "new --system dice"])
def test_a_file_that_cannot_be_used_gets_one_line_and_is_left_as_it_was(book, shell, spoil, saying, line):
    spoil(book)
    before = book.read_bytes()
    status, output, errors = shell(*line.split())
    assert (status, output, errors.count("\n"), saying in errors, book.read_bytes()) == (1, "", 1, True, before)


def test_nothing_is_recorded_for_a_closed_pipe(book, shell):
    read, write = os.pipe()
    os.close(read)
    done = subprocess.run([*PROGRAM, "roll", "d6"], stdout=write, stderr=subprocess.PIPE, text=True, timeout=60)
    os.close(write)
    assert (done.returncode, done.stderr.count("\n"), shell.json("state")["entry"]) == (1, 1, 6)


FIVE = 'WHERE CAST(state AS TEXT) = \'{"text":"five"}\''


@pytest.mark.parametrize(
    ("statement", "entry"),
    [
        (f"UPDATE rollbook_events SET state = x'ff00' {FIVE}", 5),
        (f'UPDATE rollbook_events SET state = \'{{"text":"fine"}}\' {FIVE}', 5),
        (f"UPDATE rollbook_events SET topic = CAST(x'ff80' AS TEXT) {FIVE}", 5),
        (f"UPDATE rollbook_events SET topic = x'ff80' {FIVE}", 5),
        (f"DELETE FROM rollbook_events {FIVE}", 5),
        ("DELETE FROM rollbook_events WHERE topic = 'secret.kept/1'", 4),
        ("DELETE FROM rollbook_events WHERE id = (SELECT max(id) FROM rollbook_events)", 6),
    ],
)
def test_one_damaged_row_is_named_and_all_before_it_can_be_read_and_exported(book, shell, statement, entry):
    tamper(book, statement)
    assert shell.json("verify")["first_bad_entry"] == entry
    log = shell.json("log")
    assert (len(log["entries"]), f"Entry {entry} is damaged (row" in log["warnings"][0]) == (entry - 1, True)
    assert f"Entry {entry} is damaged" in shell.json("note", "x")["error"]
    shell("export", "--gm", "-o", "saved.jsonl")
    assert shell.json("--db", "new.db", "import", "saved.jsonl")["entries"] == entry - 1
    assert shell.json("--session", "other", "verify")["ok"]


def test_nothing_is_rolled_from_a_damaged_seed(book, shell):
    tamper(book, "DROP TRIGGER rollbook_sessions_no_update", "UPDATE rollbook_sessions SET table_seed = 'abc'")
    assert ("seeds" in shell.json("roll", "d6")["error"], shell.json("verify")["dice"]) == (True, "failed")


def test_the_one_file_is_the_whole_book_once_rollbook_has_left(book):
    assert run("note", "seven").returncode == 0
    assert [path.name for path in Path().glob("book.db*")] == ["book.db"]


def test_looking_creates_no_book(shell):
    assert (shell("state")[0], shell("new", "--system", "chess")[0], Path("book.db").exists()) == (1, 1, False)
