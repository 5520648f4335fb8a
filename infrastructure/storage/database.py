"""Connections and transactions. What differs between SQLite and PostgreSQL is behind `Backend`."""

import threading
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, Protocol

from sqlalchemy import Connection, CursorResult, Engine, Executable, exc, select

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import ConnectionLost, NewerFormat, Refusal
from rollbook.infrastructure.storage import schema
from rollbook.infrastructure.storage.checkpoints import Checkpoints
from rollbook.infrastructure.storage.sqlite import Sqlite
from rollbook.infrastructure.storage.sqlite_files import BookConnection


class Backend(Protocol):
    label: str
    """The book's place, fit to show: it holds no password."""

    def exists(self) -> bool: ...

    def engine(self) -> Engine:
        """In autocommit mode, so that only `begin` starts a transaction."""

    def has_schema(self, connection: Connection) -> bool: ...

    def prepare(self, connection: Connection) -> None:
        """Make the database ready for its first write."""

    def begin(self, connection: Connection, locks: Sequence[str]) -> None: ...

    def explain(self, error: BaseException) -> str: ...


class Database:
    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self._engine: Engine | None = None
        self._connections: dict[int, Connection] = {}
        self._in_use: dict[int, threading.RLock] = defaultdict(threading.RLock)
        self._writing: set[int] = set()
        self._is_book = self._prepared = False
        self._setting_up = threading.RLock()
        self._makeshift: set[int] = set()
        self._checkpoints = Checkpoints(backend.checkpoint) if isinstance(backend, Sqlite) else None

    @contextmanager
    def connected(self) -> Iterator[Connection]:
        """This thread's connection. Whatever goes wrong with it becomes a refusal of one line."""
        thread = threading.get_ident()
        try:
            with self._in_use[thread]:
                yield self._connections.get(thread) or self._connect(thread)
        except exc.DBAPIError as error:
            problem = self.backend.explain(error.orig or error)
            if error.connection_invalidated:
                self._drop(thread)
                raise ConnectionLost(problem) from None
            raise Refusal(problem) from None
        finally:
            if thread in self._makeshift and thread not in self._writing:
                self._drop(thread)

    def read(
        self, query: Executable, parameters: Mapping[str, object] | None = None, *, bare: bool = False
    ) -> Sequence[Any]:
        """A query's rows. A connection that was dropped while idle is made again.

        `bare` gives the driver's own tuples, which a long read makes a fifth faster.
        """
        fetch = _bare_rows if bare else CursorResult.all
        try:
            with self.connected() as connection:
                return fetch(connection.execute(query, parameters))
        except ConnectionLost:
            if threading.get_ident() in self._writing:
                raise
        with self.connected() as connection:
            return fetch(connection.execute(query, parameters))

    @contextmanager
    def transaction(self, *locks: str) -> Iterator[Connection]:
        """Holds the named locks until it ends. One opened inside another is simply part of it."""
        thread = threading.get_ident()
        if thread in self._writing:
            yield self._connections[thread]
            return
        if not self._prepared:
            self._prepare()
        with self._locked(thread, locks) as connection:
            yield connection
        if self._checkpoints:
            self._checkpoints.committed()

    def checkpoint(self) -> None:
        """Make SQLite's one file the whole book now, if nothing is in the way. It never refuses."""
        if self._checkpoints:
            self._checkpoints.now()

    @contextmanager
    def _locked(self, thread: int, locks: Sequence[str]) -> Iterator[Connection]:
        with self.connected() as connection:
            try:
                self._writing.add(thread)
                self.backend.begin(connection, locks)
                yield connection
                connection.exec_driver_sql("COMMIT")
            except BaseException:
                self._roll_back(thread)
                raise
            finally:
                self._writing.discard(thread)

    def is_book(self) -> bool:
        """Whether anything was ever written here. Asking creates nothing."""
        if not self._is_book and self.backend.exists():
            with self.connected() as connection:
                self._is_book = self._has_schema(connection)
        return self._is_book

    def close(self) -> None:
        for thread in list(self._connections):
            self._drop(thread)
        if self._checkpoints:
            self._checkpoints.close()
        if self._engine:
            self._engine.dispose()

    def _connect(self, thread: int) -> Connection:
        with self._setting_up:
            self._engine = self._engine or self.backend.engine()
            self._connections[thread] = self._engine.connect()
        driver = self._connections[thread].connection.dbapi_connection
        if isinstance(driver, BookConnection) and driver.makeshift:
            self._makeshift.add(thread)
        return self._connections[thread]

    def _drop(self, thread: int) -> None:
        # Closing a SQLite connection under a thread that is using it crashes the interpreter.
        with self._in_use[thread], suppress(exc.SQLAlchemyError):
            self._makeshift.discard(thread)
            if connection := self._connections.pop(thread, None):
                connection.close()

    def _roll_back(self, thread: int) -> None:
        try:
            if connection := self._connections.get(thread):
                connection.exec_driver_sql("ROLLBACK")
        except exc.SQLAlchemyError:
            # Either there was nothing to roll back, or the connection is broken. A new one is clean.
            self._drop(thread)

    def _has_schema(self, connection: Connection) -> bool:
        if not self.backend.has_schema(connection):
            return False
        found = connection.execute(select(schema.book.c.format)).scalar()
        if not isinstance(found, int):
            raise Refusal(
                tr(
                    "{book} is damaged: it does not give its format. Put a backup in its place with: restore FILE.",
                    book=self.backend.label,
                )
            )
        if found != schema.BOOK_FORMAT:
            raise NewerFormat(
                tr(
                    "{book} is a book of format {found}, newer than this Rollbook's ({known}). "
                    "Upgrade Rollbook to open it.",
                    book=self.backend.label,
                    found=found,
                    known=schema.BOOK_FORMAT,
                )
            )
        return True

    def _prepare(self) -> None:
        with self._setting_up:
            is_book = self.is_book()
            with self.connected() as connection:
                self.backend.prepare(connection)
            if not is_book:
                with self._locked(threading.get_ident(), ["schema"]) as connection:
                    if not self._has_schema(connection):
                        schema.create(connection)
            self._is_book = self._prepared = True


def _bare_rows(result: CursorResult[Any]) -> Sequence[Any]:
    with result:
        try:
            return result.cursor.fetchall()
        except result.dialect.loaded_dbapi.Error as error:  # SQLite finds a damaged page only on reaching it.
            raise exc.DBAPIError(None, None, error) from error
