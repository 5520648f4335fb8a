"""A book in one SQLite file."""

import os
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from operator import methodcaller
from pathlib import Path

from sqlalchemy import Connection, Engine, NullPool, create_engine, exc

from rollbook.domain.messages import tr, translatable
from rollbook.domain.refusal import Refusal
from rollbook.infrastructure.storage import schema

_LOCKED = translatable("{book} is locked by another program. Close that, and try again.")
_PROBLEMS = {
    "BUSY": _LOCKED,
    "LOCKED": _LOCKED,
    "READONLY": translatable("{book} is read-only. Allow writing to it and its folder, or choose another with --db."),
    "FULL": translatable("{book} cannot grow: the disk is full. Free some space, and try again."),
    "IOERR": translatable("{book} cannot be read or written: the disk may be full. Free some space, and try again."),
    "NOTADB": translatable("{book} is not a Rollbook book. Choose another with --db; an export is read with --from."),
    "CORRUPT": translatable("{book} is damaged. Restore it from a backup, or import your exports into a new book."),
    "CANTOPEN": translatable(
        "{book} cannot be opened. Check that its folder can be written, or choose another with --db."
    ),
}
_OTHER_PROBLEM = translatable("{book} cannot be used ({problem}).")


class Sqlite:
    def __init__(self, path: Path, wait: float) -> None:
        self.path, self._wait = Path(os.path.realpath(path)), wait
        self.label = str(self.path)

    @property
    def files(self) -> list[Path]:
        return [self.path.with_name(self.path.name + ending) for ending in ("", "-wal", "-shm", "-journal")]

    @property
    def _read_only(self) -> bool:
        return self.exists() and not (os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK))

    def exists(self) -> bool:
        return self.path.exists()

    def engine(self) -> Engine:
        return create_engine("sqlite://", creator=self._connect, poolclass=NullPool, isolation_level="AUTOCOMMIT")

    def _connect(self) -> sqlite3.Connection:
        mode = "mode=rwc"
        if self._read_only:
            # Reading a WAL book makes side files. With no WAL there, `immutable` reads it without them.
            mode = "mode=ro" if self.files[1].exists() else "immutable=1"
        else:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        uri = f"{self.path.as_uri()}?{mode}"
        connection = sqlite3.connect(uri, uri=True, timeout=self._wait, isolation_level=None, check_same_thread=False)
        # One damaged byte must spoil its own row, and not the whole query.
        connection.text_factory = methodcaller("decode", "utf-8", "replace")
        try:
            connection.execute("PRAGMA synchronous=FULL")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def has_schema(self, connection: Connection) -> bool:
        tables = connection.exec_driver_sql("SELECT name FROM sqlite_master WHERE type = 'table'").scalars().all()
        if tables and schema.book.name not in tables:
            raise Refusal(tr("{book} is another program's database. Choose another with --db.", book=self.label))
        return bool(tables)

    def prepare(self, connection: Connection) -> None:
        if self._read_only:
            raise Refusal(tr(_PROBLEMS["READONLY"], book=self.label))
        deadline = time.monotonic() + self._wait
        while True:
            try:
                connection.exec_driver_sql("PRAGMA journal_mode=WAL").all()
                return
            except exc.OperationalError as error:
                # Changing the journal mode can fail at once, without waiting as other statements do.
                if _kind(error.orig) != "BUSY" or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def begin(self, connection: Connection, locks: Sequence[str]) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    def explain(self, error: BaseException) -> str:
        problem = tr(_PROBLEMS.get(_kind(error), _OTHER_PROBLEM), book=self.label, problem=error)
        return " ".join([problem, tr("Nothing was written.")])

    def back_up(self, target: Path) -> None:
        try:
            with closing(self._connect()) as source, closing(sqlite3.connect(target)) as copy:
                source.backup(copy)
        except sqlite3.Error as error:
            raise Refusal(
                tr("The backup could not be made ({problem}). Check the space and the folder.", problem=error)
            ) from None


def _kind(error: BaseException | None) -> str:
    return str(getattr(error, "sqlite_errorname", None) or "SQLITE_").split("_")[1]
