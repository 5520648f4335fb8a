"""A book on a PostgreSQL server, for a club with many tables."""

import hashlib
from collections.abc import Sequence
from importlib.util import find_spec

from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, exc, make_url

from rollbook.domain.messages import tr
from rollbook.domain.refusal import Refusal
from rollbook.infrastructure.storage import schema

_LOCK_NOT_AVAILABLE = "55P03"


class Postgres:
    def __init__(self, address: str, wait: float) -> None:
        try:
            if address.partition("?")[0].count("@") > 1:
                raise ValueError
            self._url = url = make_url(address).set(drivername="postgresql+psycopg")
        except (exc.ArgumentError, ValueError):
            raise Refusal(
                tr(
                    "That is not a PostgreSQL address. Type postgresql://USER@HOST:PORT/DATABASE, "
                    "and write an @ in a password as %40."
                )
            ) from None
        self._wait = wait
        self._passwords = [
            url.password,
            *(v for k, vs in url.normalized_query.items() if "password" in k for v in vs),
        ]
        query = {
            key: value for key, value in url.query.items() if key in ("host", "port", "dbname", "options", "service")
        }
        self.label = str(URL.create("postgresql", url.username, None, url.host, url.port, url.database, query))

    def exists(self) -> bool:
        return True

    def engine(self) -> Engine:
        if find_spec("psycopg") is None:
            raise Refusal(tr('PostgreSQL needs the postgres extra. In a clone of Rollbook: pip install ".[postgres]"'))
        patience = {} if "connect_timeout" in self._url.query else {"connect_timeout": 10}
        return create_engine(self._url, poolclass=NullPool, isolation_level="AUTOCOMMIT", connect_args=patience)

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
        if getattr(error, "sqlstate", None) == _LOCK_NOT_AVAILABLE:
            return tr(
                "This session in {book} is locked by another program. Nothing was written; try again.", book=self.label
            )
        reason = str(error).strip().partition("\n")[0]
        for password in filter(None, self._passwords):
            reason = reason.replace(password, "***")
        return tr("{book} cannot be used: {problem}.", book=self.label, problem=reason.rstrip("."))
