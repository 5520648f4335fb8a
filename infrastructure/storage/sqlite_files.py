"""The files of a SQLite book: opening them, and telling whether they are in use and belong together."""

import os
import sqlite3
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path, PurePath, PureWindowsPath
from urllib.parse import quote
from weakref import WeakKeyDictionary

ENDINGS = ("", "-wal", "-shm", "-journal")
_HELD_WHILE_OPEN = {"": (510, 0x40000002), "-shm": (1, 128)}
"""The length and start of the bytes that SQLite keeps locked in each file."""
_VERSIONS, _WITHOUT_WAL = slice(18, 20), b"\x01\x01"

_opening = threading.RLock()
_open_here: "WeakKeyDictionary[BookConnection, Path]" = WeakKeyDictionary()
"""A process is not stopped by its own locks, and loses them all if it so much as opens and closes the file."""


class BookConnection(sqlite3.Connection):
    makeshift = False
    """Made without the side file through which connections share a book. It must not be kept open."""

    def close(self) -> None:
        super().close()
        with _opening:
            _open_here.pop(self, None)


def side_file(book: Path, ending: str) -> Path:
    return book.with_name(book.name + ending)


def uri_of(path: PurePath) -> str:
    """SQLite refuses a host in a URI, so a network share, which a mapped drive resolves to, goes in the path."""
    if isinstance(path, PureWindowsPath):
        path = PureWindowsPath(str(path).replace("\\\\?\\UNC\\", "\\\\").removeprefix("\\\\?\\"))
    return "file:///" + quote(os.fsencode(path.as_posix()), safe="/:").removeprefix("/")


def connect(book: Path, mode: str, wait: float) -> BookConnection:
    with _opening:
        connection = sqlite3.connect(
            f"{uri_of(book)}?{mode}",
            timeout=wait,
            uri=True,
            isolation_level=None,
            check_same_thread=False,
            factory=BookConnection,
        )
        _open_here[connection] = book
    return connection


def has_wal(book: Path) -> bool:
    """Whether a WAL with anything in it lies beside the book."""
    with suppress(OSError):
        return side_file(book, "-wal").stat().st_size > 0
    return False


@contextmanager
def held_alone(book: Path) -> Iterator[bool]:
    """Whether nothing has the book open, even a damaged one. If so, nothing can read it until the block ends."""
    with _opening, ExitStack() as held:
        yield book not in _open_here.values() and _take_locks(book, held)


def _take_locks(book: Path, held: ExitStack) -> bool:
    for ending, (length, start) in _HELD_WHILE_OPEN.items():
        path = side_file(book, ending)
        if sys.platform == "win32":
            try:
                path.rename(path)  # Windows renames no file that SQLite has open.
            except PermissionError:
                return False
            except OSError:
                continue
        else:
            import fcntl

            try:
                file = held.enter_context(path.open("rb+"))
            except OSError:
                continue
            try:
                fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB, length, start)
            except (BlockingIOError, PermissionError):
                return False
            except OSError:
                continue  # The disk has no locks, so SQLite cannot be using it.
    return True


def has_foreign_wal(book: Path, wait: float) -> bool:
    """Whether the file was copied over a book that was never closed. SQLite would mix that book's WAL into it."""
    if not has_wal(book):
        return False
    with held_alone(book) as alone:
        if not alone:
            return False
        try:
            with book.open("rb") as file:
                header = file.read(100)
        except OSError:
            return False
    # A backup is marked as having no WAL until it is played on. Any other copy shows only if the mixture is unsound.
    if header[_VERSIONS] == _WITHOUT_WAL:
        return True
    return is_damaged(book, "mode=ro", wait) and not is_damaged(book, "immutable=1", wait)


def is_damaged(book: Path, mode: str, wait: float) -> bool:
    try:
        with closing(connect(book, mode, wait)) as connection:
            return connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]
    except sqlite3.Error as error:
        return kind_of(error) in ("CORRUPT", "NOTADB")


def kind_of(error: BaseException | None) -> str:
    return str(getattr(error, "sqlite_errorname", None) or "SQLITE_").split("_")[1]
