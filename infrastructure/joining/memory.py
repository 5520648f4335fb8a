"""What a user's seats remember between runs. It is one SQLite file, so that several runs at once can share it."""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.infrastructure.files.settings import state_folder
from rollbook.infrastructure.files.writing import PRIVATE, make_private

_SCHEMA = """
CREATE TABLE IF NOT EXISTS campaigns (sign TEXT PRIMARY KEY, campaign TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS secrets (holder TEXT PRIMARY KEY, campaign TEXT, who INTEGER, secret TEXT, held INTEGER);
CREATE TABLE IF NOT EXISTS seen (campaign TEXT, who INTEGER, evening TEXT, entry INTEGER, receipt TEXT,
    UNIQUE (campaign, who, evening));
CREATE TABLE IF NOT EXISTS requests (id TEXT PRIMARY KEY, campaign TEXT, who INTEGER, evening TEXT, holder TEXT,
    request BLOB, sent TEXT, fate TEXT, entry INTEGER);
CREATE INDEX IF NOT EXISTS requests_by_fate ON requests (campaign, who, fate, evening, entry);
CREATE TABLE IF NOT EXISTS warnings (campaign TEXT, who INTEGER, evening TEXT, about TEXT, text TEXT, receipt TEXT,
    UNIQUE (campaign, who, evening, about));
"""


class Memory:
    def __init__(self, path: Path | None) -> None:
        """With no path, it lasts only as long as this object."""
        self._path = path
        with self._or_refused():
            if path:
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                make_private(path.parent)
                if not path.exists():
                    path.touch(PRIVATE)
                make_private(path)
            self._db = sqlite3.connect(path or ":memory:", timeout=30, isolation_level=None, check_same_thread=False)
            try:
                self._db.executescript(_SCHEMA)
            except sqlite3.Error:
                self._db.close()
                raise

    def close(self) -> None:
        self._db.close()

    def run(self, statement: str, **values: object) -> list[Any]:
        with self._or_refused():
            return self._db.execute(statement, values).fetchall()

    def knows_any_campaign(self) -> bool:
        return bool(self.run("SELECT 1 FROM campaigns LIMIT 1"))

    def campaign_of(self, sign: str) -> str | None:
        """A sign is an evening's id, or an address's token."""
        rows = self.run("SELECT campaign FROM campaigns WHERE sign = :sign", sign=_hashed(sign))
        return rows[0][0] if rows else None

    def file_under(self, sign: str, campaign: str) -> None:
        self.run("INSERT OR IGNORE INTO campaigns VALUES (:sign, :campaign)", sign=_hashed(sign), campaign=campaign)

    def holders(self) -> set[str]:
        return {holder for (holder,) in self.run("SELECT holder FROM secrets")}

    @contextmanager
    def _or_refused(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            raise Refusal(
                tr(
                    "{file}, where join remembers your seats, cannot be used ({problem}). "
                    "If it is damaged, move it away, and ask the GM to unseat you.",
                    file=self._path,
                    problem=error.strerror if isinstance(error, OSError) else error,
                )
            ) from None


def users_memory() -> Memory:
    return Memory(state_folder() / "joined" / "seats.db")


def _hashed(sign: str) -> str:
    return hashlib.sha256(sign.encode()).hexdigest()
