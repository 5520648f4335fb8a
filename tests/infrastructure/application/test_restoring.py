"""Putting a backup back, whatever became of the book."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from support.forging import tamper
from support.table import PROGRAM, Table


@pytest.fixture(autouse=True)
def backup():
    """It has two entries, and the book three. Restoring it adds one, for fresh chance."""
    with Table("book.db") as table:
        table.given("new night --system dice", "roll d6", "backup safe.db", "note later")


def leave_a_wal(monkeypatch, entries=1):
    """As a kill does."""
    monkeypatch.setattr("rollbook.infrastructure.storage.checkpoints.PAUSE", 600)
    with Table("book.db") as table:
        table.given(*[f"note {'x' * 900}"] * entries)
        left = {path: path.read_bytes() for path in map(Path, ("book.db", "book.db-wal"))}
    for path, data in left.items():
        path.write_bytes(data)


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file() and path.suffix != ".db-shm"}


def test_restore_keeps_what_it_replaces_with_its_wal_and_says_where(shell, monkeypatch):
    leave_a_wal(monkeypatch)
    before = Path("safe.db").read_bytes()
    restored = shell.json("restore", "safe.db")
    assert (restored["sessions"], Path("safe.db").read_bytes()) == (1, before)
    assert (shell.json("verify")["ok"], shell.json("note", "on")["entry"]) == (True, 4)
    assert shell.json("--db", restored["kept"], "state")["entry"] == 4
    assert "is kept as" in shell("restore", "safe.db")[1]
    assert len(list(Path().glob("book.replaced-*.db"))) == 2


@pytest.mark.parametrize(
    "spoil", [lambda book: os.truncate(book, 5000), lambda book: book.write_bytes(b"junk" * 999), Path.unlink]
)
def test_a_damaged_or_missing_book_is_restored(shell, spoil):
    spoil(Path("book.db"))
    assert "restore FILE" in shell("log")[2] or not Path("book.db").exists()
    assert (shell("restore", "safe.db")[0], shell.json("state")["entry"]) == (0, 3)


@pytest.mark.parametrize(
    ("spoil", "saying"),
    [
        (Path.unlink, "no file"),
        (lambda path: os.truncate(path, 0), "not a backup"),
        (lambda path: os.truncate(path, 9000), "is damaged"),
        (lambda path: path.write_bytes(b'{"entry":1}' * 99), "import"),
        (lambda path: tamper(path, "DROP TABLE rollbook_book"), "not a backup"),
        (lambda path: tamper(path, "UPDATE rollbook_book SET format = 2"), "Upgrade"),
        (lambda path: tamper(path, "DELETE FROM rollbook_events WHERE topic LIKE 'dice%'"), "fails its audit"),
    ],
)
def test_a_bad_backup_changes_nothing(shell, spoil, saying):
    spoil(Path("safe.db"))
    before = files()
    assert (saying in shell.json("restore", "safe.db")["error"], files()) == (True, before)


def test_force_takes_a_backup_that_fails_its_audit(shell):
    tamper("safe.db", "DELETE FROM rollbook_events WHERE topic LIKE 'dice%'")
    assert "fails its audit" in shell.json("restore", "safe.db", "--force")["warnings"][0]


def test_a_book_is_not_restored_from_itself(shell):
    assert "the book itself" in shell.json("restore", "./book.db")["error"]


def test_a_book_in_use_is_not_replaced(shell, table):
    table.given("state")
    assert "in use" in shell.json("restore", "safe.db")["error"]
    other = subprocess.run([*PROGRAM, "restore", "safe.db"], capture_output=True, timeout=60)
    assert (b"in use" in other.stderr, table.when("note on", "entry")) == (True, 4)


def test_play_goes_on_in_the_console_that_restored(table):
    table.given("state", "new other --system dice")
    assert "now night" in table.when("restore safe.db", "warnings.0")
    assert (table.when("note on", "entry"), table.verify()["ok"]) == (4, True)


def test_a_backup_copied_over_a_stale_wal_is_noticed_and_left_whole(shell, monkeypatch):
    leave_a_wal(monkeypatch)
    shutil.copyfile("safe.db", "book.db")
    before = files()
    assert ("restore FILE" in shell.json("log")["error"], files()) == (True, before)
    assert (shell("restore", "safe.db")[0], shell.json("state")["entry"]) == (0, 3)


def test_a_copy_made_by_hand_is_noticed_when_the_stale_wal_would_corrupt_it(shell, monkeypatch):
    with closing(sqlite3.connect("safe.db")) as copy:
        copy.execute("PRAGMA journal_mode=WAL")
    with Table("book.db") as table:
        table.given(*[f"note {'y' * 900}"] * 40)
    leave_a_wal(monkeypatch, 5)
    shutil.copyfile("safe.db", "book.db")
    assert "copied over" in shell.json("log")["error"]


def test_a_books_own_wal_is_read_after_a_kill(shell, monkeypatch):
    leave_a_wal(monkeypatch, 5)
    assert shell.json("state")["entry"] == 8
