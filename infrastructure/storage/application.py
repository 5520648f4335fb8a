"""The `eventsourcing` application: one stream for each session, through our recorder and mapper."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any, cast

from eventsourcing.application import Application
from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import JSONTranscoder, Mapper, StoredEvent
from eventsourcing.utils import Environment, EnvType

from rollbook.domain.event import Event
from rollbook.domain.table.events import SessionEnded
from rollbook.domain.value import Value
from rollbook.infrastructure.application.evenings import Extent
from rollbook.infrastructure.logformat.codec import BAD_JSON, Unreadable, decode
from rollbook.infrastructure.logformat.entries import StoredEntry
from rollbook.infrastructure.storage.database import Database
from rollbook.infrastructure.storage.recorder import Recorder
from rollbook.infrastructure.storage.rows import LINK, OUTSIDE_THE_CHAIN, read_link, rows_of

PAGE = 10_000


class Envelope(Value):
    """An event at its place in a stream. It keeps its bytes, since the chain is over those."""

    originator_id: str
    originator_version: int
    topic: str
    state: bytes
    event: Event | Unreadable | None = None
    """None in a row that is outside the chain."""


class EnvelopeMapper(Mapper[str]):
    def to_stored_event(self, domain_event: DomainEventProtocol[str]) -> StoredEvent:
        envelope = cast(Envelope, domain_event)
        return StoredEvent(envelope.originator_id, envelope.originator_version, envelope.topic, envelope.state)

    def to_domain_event(self, stored_event: StoredEvent) -> Envelope:
        topic, state = stored_event.topic, stored_event.state
        event: Event | Unreadable | None
        try:
            event = None if topic in OUTSIDE_THE_CHAIN else decode(topic, state)
        except Unreadable as error:
            event = error
        return Envelope(str(stored_event.originator_id), stored_event.originator_version, topic, state, event)


class Streams(Application[str]):
    """The library's aggregate cache stays off: with frozen state it never keeps what it caught up."""

    def __init__(self, database: Database) -> None:
        self.database = database
        super().__init__()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        """The library would otherwise take its settings from `os.environ`."""
        return Environment(name, {})

    def construct_mapper(self) -> Mapper[str]:
        return EnvelopeMapper(JSONTranscoder())

    def construct_recorder(self) -> Recorder:
        return Recorder(self.database)

    def load(self, session: str, project: Callable[[Iterable[Envelope]], object]) -> None:
        """The repository reads all that it is asked for at once, so a very long stream goes on by pages."""

        def projector(_: None, first_page: Iterable[Envelope]) -> object:
            page = list(first_page)
            return project(chain(page, self.since(session, page[-1].originator_version if page else 0)))

        self.repository.get(session, version=PAGE, projector_func=cast(Any, projector))

    def since(self, session: str, version: int) -> Iterator[Envelope]:
        return cast(Iterator[Envelope], _paged(partial(self.events.get, session), version))

    def stored(self, session: str) -> Iterator[StoredEvent]:
        """A stream's rows, undecoded."""
        return _paged(partial(self.recorder.select_events, session), 0)

    def extent(self, session: str) -> Extent:
        recorder = cast(Recorder, self.recorder)
        ended = recorder.latest(session, SessionEnded.topic) is not None
        try:
            closing = read_link(recorder.latest(session, LINK) or b"")
        except BAD_JSON:
            return Extent(0, "", ended)
        return Extent(closing.entry, closing.link, ended)

    def append(self, session: str, version: int, records: Iterable[StoredEntry]) -> int:
        """Gives the stream's new version. A version that is already taken is refused."""
        rows = [row for record in records for row in rows_of(record)]
        self.events.put([Envelope(session, at, *row) for at, row in enumerate(rows, version + 1)], numbered=False)
        return version + len(rows)


def _paged(read: Callable[..., Iterable[Any]], version: int) -> Iterator[Any]:
    while page := list(read(gt=version, limit=PAGE)):
        yield from page
        if len(page) < PAGE:
            return
        version = page[-1].originator_version
