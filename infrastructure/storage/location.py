"""From what was given as `--db` to the database that it names."""

import os
import re

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.domain.kernel.refusal import Refusal
from rollbook.infrastructure.files.reading import path_of
from rollbook.infrastructure.storage.database import Database
from rollbook.infrastructure.storage.sqlite import Sqlite

USUAL_WAIT = 30.0

_SERVER_URL = lazy_pattern(r"postgres(ql)?(\+\w*)?://")
_KEYWORDS = lazy_pattern(
    r"\s*(\w+\s*=.*[\s;,])?(host|hostaddr|port|dbname|database|server|user|password|passfile|service|sslmode)\s*=",
    re.IGNORECASE | re.DOTALL,
)
_MISTYPED_URL = lazy_pattern(r"postgres(ql)?:|[\w.-]{2,}:[^/\\]*@", re.IGNORECASE)


def database_at(location: str) -> Database:
    scheme, is_url, rest = location.partition("://")
    if _SERVER_URL.match(location) or _is_keywords(location):
        from rollbook.infrastructure.storage.postgres import Postgres

        return Database(Postgres(location, _lock_wait()))
    is_sqlite_url = is_url and scheme.partition("+")[0] == "sqlite"
    if not is_sqlite_url and (is_url or (_MISTYPED_URL.match(location) and not _is_file(location))):
        raise Refusal(tr("--db takes a file's path, or an address that starts with postgresql://."))
    path = rest.removeprefix("/") if is_url else location
    if path in ("", ":memory:") or path_of(path).is_dir():
        raise Refusal(tr("--db needs a file to keep the book in, such as: --db campaign.db"))
    return Database(Sqlite(path_of(path), _lock_wait()))


def _is_keywords(location: str) -> bool:
    """A book that is already in a file of such a name still opens, unless messages would then show a password."""
    return bool(_KEYWORDS.match(location)) and ("password" in location.lower() or not _is_file(location))


def _is_file(location: str) -> bool:
    return os.path.isfile(location)  # noqa: PTH113 Path.is_file raises on a name that is too long.


def _lock_wait() -> float:
    text = os.environ.get("ROLLBOOK_LOCK_WAIT", "")
    try:
        return max(0.0, min(float(text), 3600.0)) if text else USUAL_WAIT
    except ValueError:
        raise Refusal(tr("ROLLBOOK_LOCK_WAIT is a number of seconds, such as 30.")) from None
