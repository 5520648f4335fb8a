"""A book on a PostgreSQL server, for a club with many tables."""

import hashlib
from collections.abc import Sequence
from functools import partial
from importlib.util import find_spec

from sqlalchemy import Connection, Engine, NullPool, create_engine

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.infrastructure.storage import schema
from rollbook.infrastructure.storage.address import Address, not_an_address

_LOCK_NOT_AVAILABLE, _NOT_PERMITTED, _NOT_IN_ENCODING = "55P03", "42501", "22P05"


class Postgres:
    def __init__(self, address: str, wait: float) -> None:
        self._address, self._wait = Address(address), wait
        self.label = self._address.label

    def exists(self) -> bool:
        return True

    def engine(self) -> Engine:
        if find_spec("psycopg") is None:
            raise Refusal(tr('PostgreSQL needs the postgres extra. In a clone of Rollbook: pip install ".[postgres]"'))
        import psycopg

        try:
            conninfo = psycopg.conninfo.make_conninfo(
                "", **{"connect_timeout": "10", **self._address.parameters, "client_encoding": "UTF8"}
            )
        except (psycopg.ProgrammingError, TypeError):
            raise not_an_address() from None
        # A prepared statement stays on one server connection, which a pooler may hand to another client.
        connect = partial(psycopg.connect, conninfo, prepare_threshold=None)
        return create_engine("postgresql+psycopg://", creator=connect, poolclass=NullPool, isolation_level="AUTOCOMMIT")

    def has_schema(self, connection: Connection) -> bool:
        # Read from the catalogue itself: to_regclass can answer from a cache that predates the lock.
        query = "SELECT 1 FROM pg_tables WHERE tablename = %s AND schemaname = ANY (current_schemas(false))"
        return connection.exec_driver_sql(query, (schema.book.name,)).first() is not None

    def prepare(self, connection: Connection) -> None:
        pass

    def begin(self, connection: Connection, locks: Sequence[str]) -> None:
        keys = sorted(int.from_bytes(hashlib.sha256(f"rollbook {name}".encode()).digest()[:7]) for name in locks)
        statements = [
            "BEGIN ISOLATION LEVEL READ COMMITTED",
            f"SET LOCAL lock_timeout = {max(1, round(self._wait * 1000))}",
        ]
        connection.exec_driver_sql("; ".join([*statements, *(f"SELECT pg_advisory_xact_lock({key})" for key in keys)]))

    def explain(self, error: BaseException) -> str:
        state = getattr(error, "sqlstate", None)
        if state == _LOCK_NOT_AVAILABLE:
            return tr(
                "This session in {book} is locked by another program. Nothing was written; try again.", book=self.label
            )
        if state == _NOT_IN_ENCODING:
            return tr(
                "The encoding of {book} lacks a letter of the session's name. Nothing was written; "
                "choose another name, or use a UTF8 database.",
                book=self.label,
            )
        reason = self._address.without_passwords(str(error)).strip().partition("\n")[0].rstrip(".")
        if state == _NOT_PERMITTED:
            return tr(
                "{book} cannot be used by this role: {problem}. docs/postgresql.md has the grants that a GM needs.",
                book=self.label,
                problem=reason,
            )
        return tr("{book} cannot be used: {problem}.", book=self.label, problem=reason)
