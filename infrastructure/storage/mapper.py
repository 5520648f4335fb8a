"""The `eventsourcing` mapper and event store: typed events in a stream, under names from a closed list."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING

import msgspec
from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import EventStore, JSONTranscoder, Mapper, StoredEvent

from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.value import Value
from rollbook.infrastructure.logformat.codec import BAD_JSON, Codec, Stored, Unreadable, canonical

if TYPE_CHECKING:
    from rollbook.infrastructure.storage.recorder import Recorder

PAGE = 2_000
Row = tuple[int, str, bytes]
"""A stored event's version, topic and state."""


class SecretKept(Event):
    """What one seal of the entry before it holds."""

    topic = "secret.kept/1"
    salt: str
    contents: str


class EntryLinked(Event):
    """The row that closes an entry."""

    topic = "entry.linked/1"
    entry: int
    link: str


_OUTSIDE_THE_CHAIN = {kind.topic: msgspec.json.Decoder(kind).decode for kind in (SecretKept, EntryLinked)}
_NOT_AT_ONCE = (KeyError, *BAD_JSON)


class Envelope(Value):
    """An event at its place in a stream."""

    originator_id: str
    originator_version: int
    event: Event | Unreadable
    stored: Stored = ("", b"")
    """The name and bytes that it was read from, since the chain is over those."""


class EnvelopeMapper(Mapper[str]):
    def __init__(self, codec: Codec) -> None:
        super().__init__(JSONTranscoder())
        self._codec = codec
        self._decoders: dict[str, Callable[[bytes], Event]] = dict(_OUTSIDE_THE_CHAIN)

    def to_stored_event(self, domain_event: DomainEventProtocol[str]) -> StoredEvent:
        assert isinstance(domain_event, Envelope) and isinstance(domain_event.event, Event)
        event = domain_event.event
        stored = (event.topic, canonical(event)) if event.topic in _OUTSIDE_THE_CHAIN else self._codec.encode(event)
        return StoredEvent(domain_event.originator_id, domain_event.originator_version, *stored)

    def to_domain_event(self, stored_event: StoredEvent) -> Envelope:
        row = stored_event.originator_version, stored_event.topic, stored_event.state
        return next(self.to_domain_events(str(stored_event.originator_id), [row]))

    def to_domain_events(self, originator_id: str, rows: Iterable[Row]) -> Iterator[Envelope]:
        """A row that cannot be read gives the reason in place of its event, so the rows before it can be used."""
        decoders = self._decoders
        event: Event | Unreadable
        for version, topic, state in rows:
            try:
                event = decoders[topic](state)
            except _NOT_AT_ONCE:
                event = self._decode_with_care(topic, state)
            yield Envelope(originator_id, version, event, (topic, state))

    def _decode_with_care(self, topic: str, state: bytes) -> Event | Unreadable:
        try:
            if topic in _OUTSIDE_THE_CHAIN:
                return read_outside(topic, state)
            event = self._codec.decode(topic, state)
        except Unreadable as error:
            return error
        self._decoders[topic] = self._codec.decoder(topic)
        return event


def read_outside(topic: str, state: bytes) -> Event:
    """The event in a row that is outside the chain."""
    try:
        return _OUTSIDE_THE_CHAIN[topic](state)
    except BAD_JSON:
        raise Unreadable(tr("its {topic} row cannot be read", topic=topic)) from None


class PagedEventStore(EventStore[str]):
    """The library reads a whole stream at once, which for a long session is hundreds of megabytes."""

    mapper: EnvelopeMapper
    recorder: "Recorder"

    def get(
        self,
        originator_id: str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Iterator[DomainEventProtocol[str]]:
        if desc or limit is not None:
            return super().get(originator_id, gt=gt, lte=lte, desc=desc, limit=limit)
        return self.mapper.to_domain_events(originator_id, self.rows(originator_id, gt, lte))

    def rows(
        self, originator_id: str, gt: int | None = None, lte: int | None = None, *, about: int | None = None
    ) -> Iterator[Row]:
        """A stream's rows, undecoded. `about` is how many the caller expects to need, if not all."""
        return chain.from_iterable(self._pages(originator_id, gt, lte, min(about or PAGE, PAGE)))

    def _pages(self, originator_id: str, gt: int | None, lte: int | None, size: int) -> Iterator[Sequence[Row]]:
        while page := self.recorder.select_rows(originator_id, gt=gt, lte=lte, limit=size):
            yield page
            if len(page) < size:
                return
            gt = page[-1][0]
