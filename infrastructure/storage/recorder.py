"""An `eventsourcing` recorder on SQLAlchemy Core."""

from collections.abc import Sequence
from functools import cache
from typing import Any
from uuid import UUID

from eventsourcing.persistence import (
    ApplicationRecorder,
    IntegrityError,
    Notification,
    StoredEvent,
    Subscription,
)
from sqlalchemy import Executable, bindparam, exc, func, select

from rollbook.infrastructure.storage.database import Database
from rollbook.infrastructure.storage.schema import as_declared, events

_LATEST = 2**63 - 1
_INSERT = events.insert()
_TOPIC, _STATE = as_declared(events.c.topic), as_declared(events.c.state)


@cache
def _stream(desc: bool, limited: bool) -> Executable:
    version = events.c.originator_version
    query = (
        select(version, _TOPIC, _STATE)
        .where(
            events.c.originator_id == bindparam("stream"),
            version > bindparam("gt"),
            version <= bindparam("lte"),
        )
        .order_by(version.desc() if desc else version)
    )
    return query.limit(bindparam("most")) if limited else query


class Recorder(ApplicationRecorder):
    """Writes join the transaction that the calling thread has open, if it has one.

    On PostgreSQL, sessions commit independently, so notification ids rise within a session but may become
    visible out of order across sessions. Rollbook follows streams by version, and never tails the ids.
    """

    def __init__(self, database: Database) -> None:
        self.database = database

    def insert_events(
        self, stored_events: Sequence[StoredEvent], *, numbered: bool = True, **kwargs: Any
    ) -> Sequence[int] | None:
        """`numbered=False` saves asking for the notification ids."""
        rows = [vars(event) | {"originator_id": str(event.originator_id)} for event in stored_events]
        if not rows:
            return None
        with self.database.transaction() as connection:
            try:
                if numbered:
                    return sorted(connection.execute(_INSERT.returning(events.c.id), rows).scalars())
                connection.execute(_INSERT, rows)
            except exc.IntegrityError as error:
                raise IntegrityError("That version of the stream is already recorded.") from error
        return None

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Sequence[StoredEvent]:
        rows = self.select_rows(str(originator_id), gt=gt, lte=lte, desc=desc, limit=limit)
        return [StoredEvent(originator_id, *row) for row in rows]

    def select_rows(
        self, originator_id: str, *, gt: int | None, lte: int | None, desc: bool = False, limit: int | None
    ) -> Sequence[tuple[int, str, bytes]]:
        """`select_events` for a long read, where making each `StoredEvent` would cost more than fetching it."""
        if not self.database.is_book():
            return []
        bounds = {
            "stream": originator_id,
            "gt": -1 if gt is None else gt,
            "lte": _LATEST if lte is None else lte,
        }
        return self.database.read(_stream(desc, limit is not None), {**bounds, "most": limit}, bare=True)

    def latest(self, originator_id: str, topic: str) -> bytes | None:
        """The state of a stream's last event of one kind."""
        query = select(_STATE).where(events.c.originator_id == originator_id, events.c.topic == topic)
        rows = self.database.read(query.order_by(events.c.originator_version.desc()).limit(1))
        return bytes(rows[0].state) if rows else None

    def rows_about(
        self, originator_id: str, topics: Sequence[str], *, above: int = -1, below: int = _LATEST, last: bool = False
    ) -> Sequence[StoredEvent]:
        """A stream's events of some kinds between two versions, or only the last of them."""
        version = events.c.originator_version
        query = select(version, _TOPIC, _STATE).where(
            events.c.originator_id == originator_id,
            events.c.topic.in_(topics),
            version > bindparam("above"),
            version < bindparam("below"),
        )
        query = query.order_by(version.desc()).limit(1) if last else query.order_by(version)
        rows = self.database.read(query, {"above": above, "below": below})
        return [StoredEvent(originator_id, at, topic, bytes(state)) for at, topic, state in rows]

    def select_notifications(
        self,
        start: int | None,
        limit: int,
        stop: int | None = None,
        topics: Sequence[str] = (),
        *,
        inclusive_of_start: bool = True,
    ) -> Sequence[Notification]:
        if not self.database.is_book():
            return []
        query = select(events.c.originator_id, events.c.originator_version, events.c.topic, _STATE, events.c.id)
        if start is not None:
            query = query.where(events.c.id >= start if inclusive_of_start else events.c.id > start)
        if stop is not None:
            query = query.where(events.c.id <= stop)
        if topics:
            query = query.where(events.c.topic.in_(topics))
        return [Notification(*row) for row in self.database.read(query.order_by(events.c.id).limit(limit))]

    def max_notification_id(self) -> int | None:
        if not self.database.is_book():
            return None
        return int(self.database.read(select(func.max(events.c.id)))[0][0] or 0) or None

    def subscribe(self, gt: int | None = None, topics: Sequence[str] = ()) -> Subscription[ApplicationRecorder]:
        raise NotImplementedError("This recorder has no subscriptions: follow a stream with select_events.")
