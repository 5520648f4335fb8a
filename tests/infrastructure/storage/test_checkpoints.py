"""No checkpoint runs beside a write, since before SQLite 3.51.3 the two can lose a commit."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from rollbook.infrastructure.storage import checkpoints as pausing
from rollbook.infrastructure.storage import sqlite
from rollbook.infrastructure.storage.sqlite import Sqlite


@pytest.fixture(autouse=True)
def night(table, monkeypatch):
    monkeypatch.setattr(pausing, "PAUSE", 600)
    table.given("new night --system dice", "roll d6")


@pytest.fixture
def other():
    with closing(sqlite3.connect("book.db", timeout=0, isolation_level=None)) as connection:
        yield connection


def test_nothing_is_checkpointed_while_another_writes(other):
    other.execute("BEGIN IMMEDIATE")
    size = Path("book.db").stat().st_size
    assert (Sqlite(Path("book.db"), 0).checkpoint(), Path("book.db").stat().st_size) == (False, size)
    other.execute("ROLLBACK")
    assert Sqlite(Path("book.db"), 0).checkpoint() and Path("book.db").stat().st_size > size


def test_nobody_can_write_during_a_checkpoint(other, monkeypatch):
    connect, met = sqlite.connect, []

    def write_at_a_checkpoint(statement):
        if "wal_checkpoint" in statement:
            try:
                other.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                met.append(error.sqlite_errorname)

    def watched(*arguments):
        connection = connect(*arguments)
        connection.set_trace_callback(write_at_a_checkpoint)
        return connection

    monkeypatch.setattr(sqlite, "connect", watched)
    assert (Sqlite(Path("book.db"), 0).checkpoint(), met) == (True, ["SQLITE_BUSY"])


def test_sqlite_makes_no_checkpoints_of_its_own():
    with Sqlite(Path("book.db"), 0).engine().connect() as connection:
        assert connection.exec_driver_sql("PRAGMA wal_autocheckpoint").scalar() == 0


def test_the_wal_stays_small_in_a_script_with_no_pause(table, monkeypatch):
    monkeypatch.setattr(pausing, "_MOST_COMMITS", 5)
    table.given(*["roll d6"] * 10)
    size = Path("book.db-wal").stat().st_size
    table.given(*["roll d6"] * 50)
    assert Path("book.db-wal").stat().st_size < 2 * size
