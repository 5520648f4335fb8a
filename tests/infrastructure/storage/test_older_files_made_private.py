"""A file of secrets that others could read is closed to them when it is next opened."""

import stat
from contextlib import closing
from pathlib import Path

import pytest

from rollbook.infrastructure.joining.memory import Memory
from support.systems import needs_posix

pytestmark = needs_posix("file modes")
FILES = ("book.db", "book.db-wal", "book.db-shm")


def mode(path):
    return stat.S_IMODE(Path(path).stat().st_mode)


def test_looking_at_a_book_makes_it_and_its_side_files_private(table, shell):
    table.given("new night --system dice")
    for name in FILES:
        Path(name).chmod(0o644)
    assert (shell("state")[0], list(map(mode, FILES))) == (0, [0o600] * 3)


def test_an_empty_file_that_becomes_a_book_is_made_private(table):
    Path("book.db").touch()
    Path("book.db").chmod(0o644)
    table.given("new night --system dice")
    assert list(map(mode, FILES)) == [0o600] * 3


@pytest.mark.parametrize("line", ["state", "new --system dice"])
def test_a_file_that_is_no_book_keeps_its_mode(shell, line):
    Path("notes.md").write_text("The butler did it.\n" * 50, "utf-8")
    Path("notes.md").chmod(0o644)
    assert ("not a Rollbook book" in shell("--db", "notes.md", *line.split())[2], mode("notes.md")) == (True, 0o644)


def test_the_seats_that_join_remembers_are_made_private(tmp_path):
    (seats := tmp_path / "seats.db").touch()
    seats.chmod(0o644)
    with closing(Memory(seats)):
        assert mode(seats) == 0o600
