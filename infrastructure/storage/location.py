"""From what was given as `--db` to the database that it names."""

import os

from rollbook.domain.messages import tr
from rollbook.domain.refusal import Refusal
from rollbook.infrastructure.files.reading import path_of
from rollbook.infrastructure.storage.database import Database
from rollbook.infrastructure.storage.sqlite import Sqlite

USUAL_WAIT = 30.0


def database_at(location: str) -> Database:
    scheme, is_url, rest = location.partition("://")
    if is_url and scheme.partition("+")[0] in ("postgresql", "postgres"):
        from rollbook.infrastructure.storage.postgres import Postgres

        return Database(Postgres(location, _lock_wait()))
    if is_url and scheme.partition("+")[0] != "sqlite":
        raise Refusal(tr("--db takes a file's path, or an address that starts with postgresql://."))
    path = rest.removeprefix("/") if is_url else location
    if path in ("", ":memory:") or path_of(path).is_dir():
        raise Refusal(tr("--db needs a file to keep the book in, such as: --db campaign.db"))
    return Database(Sqlite(path_of(path), _lock_wait()))


def _lock_wait() -> float:
    text = os.environ.get("ROLLBOOK_LOCK_WAIT", "")
    try:
        return max(0.0, min(float(text), 3600.0)) if text else USUAL_WAIT
    except ValueError:
        raise Refusal(tr("ROLLBOOK_LOCK_WAIT is a number of seconds, such as 30.")) from None
