"""A book in one SQLite file."""

import os
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, exc

from rollbook.domain.kernel.messages import tr, translatable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.infrastructure.files.writing import PRIVATE, make_private
from rollbook.infrastructure.storage import schema
from rollbook.infrastructure.storage.sqlite_files import (
    ENDINGS,
    BookConnection,
    connect,
    has_foreign_wal,
    has_wal,
    is_damaged,
    kind_of,
    side_file,
)

_LOCKED = translatable("{book} is locked by another program. Close that, and try again.")
_PROBLEMS = {
    "BUSY": _LOCKED,
    "LOCKED": _LOCKED,
    "READONLY": translatable("{book} is read-only. Allow writing to it and its folder, or choose another with --db."),
    "FULL": translatable("{book} cannot grow: the disk is full. Free some space, and try again."),
    "IOERR": translatable("{book} cannot be read or written: the disk may be full. Free some space, and try again."),
    "NOTADB": translatable(
        "{book} is not a Rollbook book. Choose another with --db; an export is read with --from. "
        "If it was one, put a backup in its place with: restore FILE."
    ),
    "CORRUPT": translatable(
        "{book} is damaged. Put a backup in its place with: restore FILE. Or import your exports into a new book."
    ),
    "CANTOPEN": translatable(
        "{book} cannot be opened. Check that its folder can be written, or choose another with --db."
    ),
}
_PRAGMAS = (
    "PRAGMA synchronous=FULL",
    "PRAGMA fullfsync=ON",  # On macOS only this gets a commit past the drive's own cache.
    "PRAGMA wal_autocheckpoint=0",  # SQLite's own checkpoints lack the lock that `checkpoint` takes.
)
_NO_ROOM = ("FULL", "IOERR", "CANTOPEN")
_OTHER_PROBLEM = translatable("{book} cannot be used ({problem}).")


class _Texts(dict[bytes, str]):
    """Stored text, decoded. A long read meets the same few topics over and over."""

    def __missing__(self, stored: bytes) -> str:
        text = stored.decode("utf-8", "replace")  # One damaged byte must spoil its own row, and not the whole query.
        if len(stored) < 100 and len(self) < 1000:
            self[stored] = text
        return text


class Sqlite:
    def __init__(self, path: Path, wait: float) -> None:
        self.path, self._wait = Path(os.path.realpath(path)), wait
        self.label = str(self.path)

    @property
    def files(self) -> list[Path]:
        return [side_file(self.path, ending) for ending in ENDINGS]

    @property
    def _read_only(self) -> bool:
        return self.exists() and not (os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK))

    def exists(self) -> bool:
        return self.path.exists()

    def engine(self) -> Engine:
        return create_engine(
            URL.create("sqlite"), creator=self._connect, poolclass=NullPool, isolation_level="AUTOCOMMIT"
        )

    def _connect(self) -> BookConnection:
        self._check_wal()
        if self._read_only:
            return self._open(self._only_reading)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with suppress(OSError):  # SQLite gives the side files the book's own mode.
            self.path.touch(PRIVATE, exist_ok=False)
        try:
            return self._open("mode=rwc")
        except sqlite3.Error as error:
            if kind_of(error) not in _NO_ROOM or not self.exists():
                raise
        # A full disk has no room for the file through which connections share a WAL. One that is alone needs none.
        try:
            connection = self._open("mode=rw", "PRAGMA locking_mode=EXCLUSIVE")
        except sqlite3.Error as error:
            if kind_of(error) not in _NO_ROOM or has_wal(self.path):
                raise
            connection = self._open("immutable=1")
        connection.makeshift = True
        return connection

    @property
    def _only_reading(self) -> str:
        """Reading a WAL book makes side files. With no WAL there, `immutable` reads it without them."""
        return "mode=ro" if side_file(self.path, "-wal").exists() else "immutable=1"

    def _open(self, mode: str, *first: str) -> BookConnection:
        connection = connect(self.path, mode, self._wait)
        connection.text_factory = _Texts().__getitem__
        try:
            for pragma in (*first, *_PRAGMAS):
                connection.execute(pragma)
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def _check_wal(self) -> None:
        if has_foreign_wal(self.path, self._wait):
            raise Refusal(
                tr(
                    "{book} was copied over a book that had not been closed, and {wal} belongs to that one. "
                    "Put the backup in place with: restore FILE. Or move {wal} to another folder. Nothing was written.",
                    book=self.label,
                    wal=side_file(self.path, "-wal").name,
                )
            )

    def has_schema(self, connection: Connection) -> bool:
        tables = connection.exec_driver_sql("SELECT name FROM sqlite_master WHERE type = 'table'").scalars().all()
        if tables and schema.book.name not in tables:
            raise Refusal(tr("{book} is another program's database. Choose another with --db.", book=self.label))
        if tables:
            self._make_private()
        return bool(tables)

    def _make_private(self) -> None:
        """Only once the file is known to be a book, or about to become one: `--db` may name anything."""
        for file in self.files:
            make_private(file)

    def prepare(self, connection: Connection) -> None:
        if self._read_only:
            raise Refusal(tr(_PROBLEMS["READONLY"], book=self.label))
        self._make_private()
        deadline = time.monotonic() + self._wait
        while True:
            try:
                connection.exec_driver_sql("PRAGMA journal_mode=WAL").all()
                return
            except exc.OperationalError as error:
                # Changing the journal mode can fail at once, without waiting as other statements do.
                if kind_of(error.orig) != "BUSY" or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def begin(self, connection: Connection, locks: Sequence[str]) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    def explain(self, error: BaseException) -> str:
        problem = tr(_PROBLEMS.get(kind_of(error), _OTHER_PROBLEM), book=self.label, problem=error)
        return " ".join([problem, tr("Nothing was written.")])

    def checkpoint(self) -> bool:
        """Copy the WAL's entries into the book itself, unless that means waiting. Whether the book now has them all.

        Before SQLite 3.51.3, a checkpoint can lose a commit that restarts the WAL under it. So a second connection
        keeps writers out. The modes that take that lock themselves go on without it when they find it busy.
        """
        if not has_wal(self.path):
            return True
        hurried = Sqlite(self.path, wait=0)
        with (
            suppress(sqlite3.Error),
            closing(hurried._open("mode=rw")) as own,
            closing(hurried._open("mode=rw")) as guard,
        ):
            guard.execute("BEGIN IMMEDIATE")
            busy, written, copied = own.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
            return bool(not busy and copied == written)
        return False

    def back_up(self, target: Path) -> None:
        try:
            with closing(self._connect()) as source:
                _copy(source, target)
        except sqlite3.Error as error:
            raise Refusal(
                tr("The backup could not be made ({problem}). Check the space and the folder.", problem=error)
            ) from None

    def copy_if_sound(self, target: Path) -> bool:
        """Copy the book, leaving it untouched. Whether it is a database with every page in order."""
        self._check_wal()
        try:
            with closing(self._open(self._only_reading)) as source:
                _copy(source, target)
        except sqlite3.Error as error:
            if kind_of(error) in ("CORRUPT", "NOTADB"):
                return False
            raise Refusal(
                tr("{file} could not be copied ({problem}). Nothing was changed.", file=self.label, problem=error)
            ) from None
        return not is_damaged(target, "immutable=1", self._wait)


def _copy(source: sqlite3.Connection, target: Path) -> None:
    with closing(sqlite3.connect(target)) as copy:
        copy.execute("PRAGMA locking_mode=EXCLUSIVE")
        copy.execute("PRAGMA journal_mode=OFF")
        source.backup(copy)
    with closing(sqlite3.connect(target)) as copy:
        # The copy has no WAL, and says so. That is how one left beside it by another book is noticed.
        copy.execute("PRAGMA locking_mode=EXCLUSIVE")
        copy.execute("PRAGMA journal_mode=DELETE")
