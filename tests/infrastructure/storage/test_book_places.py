"""Where a book is, on each system."""

from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from rollbook.infrastructure.files import settings
from rollbook.infrastructure.storage.sqlite_files import uri_of

STORE = r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.12_x64__qbz5n2kfra8p0"


def test_sessions_says_where_the_book_is(shell):
    book = str(Path("book.db").resolve())
    assert shell.json("sessions") == {"sessions": [], "book": book, "warnings": []}
    shell("new", "night", "--system", "dice")
    shell("export", "-o", "night.jsonl")
    assert shell("sessions")[1].splitlines()[-1] == f"The book: {book}"
    assert shell.json("--from", "night.jsonl", "sessions")["book"] is None


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\games\my book.db"), "file:////nas/games/my%20book.db"),
        (PureWindowsPath(r"\\?\UNC\nas\games\b.db"), "file:////nas/games/b.db"),
        (PureWindowsPath(r"\\?\C:\games\b.db"), "file:///C:/games/b.db"),
        (PureWindowsPath(r"C:\games\b.db"), "file:///C:/games/b.db"),
        (PurePosixPath("/games/what?#.db"), "file:///games/what%3F%23.db"),
    ],
)
def test_a_books_uri_names_no_host(path, uri):
    assert uri_of(path) == uri


def test_commits_are_flushed_from_the_drives_cache(table):
    table.given("new night --system dice")
    with table.app.book.database.connected() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


def test_the_store_python_starts_its_book_outside_appdata_and_any_python_finds_it(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    usual, lasting = tmp_path / "usual.db", tmp_path / ".rollbook" / "rollbook.db"
    assert [settings.book_on_windows(usual, python) for python in (STORE, r"C:\Python312")] == [lasting, usual]
    usual.touch()
    assert settings.book_on_windows(usual, STORE) == usual
    lasting.parent.mkdir()
    lasting.touch()
    assert settings.book_on_windows(usual, r"C:\Python312") == lasting


def test_a_book_that_the_store_python_would_take_with_it_is_warned_of():
    local = r"C:\Users\ana\AppData\Local"
    redirected = rf"{local}\Packages\PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0\LocalCache\Local\rollbook\b.db"
    assert "restore" in settings.doubts_about(redirected)[0]
    assert settings.doubts_about(rf"{local}\rollbook\rollbook.db") == ()
