"""Events as canonical JSON, under names from a closed list. No stored name is ever imported."""

from collections.abc import Callable
from functools import lru_cache, reduce
from operator import or_
from typing import Any, Generic

import msgspec

from rollbook.domain.event import Event
from rollbook.domain.games.registry import BadGame, Registry
from rollbook.domain.log.entry import Amend, C, Secrecy, Statement
from rollbook.domain.messages import tr

Stored = tuple[str, bytes]
"""An event's name and its bytes."""


class EntryOpened(Event, Generic[C]):
    """Every entry's first event."""

    topic = "entry.opened/1"
    at: str
    said: Statement[C]


class EntryRestated(Event):
    """The events that follow, up to the next of these, replace those of an earlier entry."""

    topic = "entry.restated/1"
    entry: int


class PartSealed(Event):
    """The events since the last `EntryOpened` or `EntryRestated` are only the public form."""

    topic = "part.sealed/1"
    secrecy: Secrecy
    digest: str


class Unreadable(Exception):
    """Stored bytes that are not what they should be."""


FRAMING: tuple[type[Event], ...] = (EntryOpened, EntryRestated, PartSealed)
canonical: Callable[[object], bytes] = msgspec.json.Encoder(order="sorted").encode
BAD_JSON = (msgspec.MsgspecError, UnicodeError, RecursionError)


class Codec:
    """Encodes and decodes the events of the games in one registry, and no others."""

    def __init__(self, games: Registry) -> None:
        self.games = games
        self._kinds = {kind.topic: kind for kind in (*FRAMING, *games.events)}
        # Building a decoder takes longer than most commands take to use it, so each waits to be needed.
        self._decoders: dict[str, Callable[[bytes], Event]] = {}

    @property
    def topics(self) -> list[str]:
        return list(self._kinds)

    def stored_type(self, topic: str) -> Any:
        if topic != EntryOpened.topic:
            return self._kinds[topic]
        plain = reduce(or_, self.games.commands)
        return EntryOpened[plain | Amend[plain]]  # type: ignore[valid-type]

    def encode(self, event: Event) -> Stored:
        if self._kinds.get(getattr(event, "topic", "")) is not type(event):
            raise BadGame(f"No game lists the event {type(event).__name__}.")
        return event.topic, canonical(event)

    def decode(self, topic: str, data: bytes) -> Event:
        try:
            return (self._decoders.get(topic) or self.decoder(topic))(data)
        except BAD_JSON as error:
            raise Unreadable(
                tr("its {topic} event cannot be read ({error})", topic=topic, error=str(error)[:100])
            ) from None

    def decoder(self, topic: str) -> Callable[[bytes], Event]:
        """For a caller in a hurry. It raises one of `BAD_JSON`, where `decode` says what is wrong."""
        if topic in self._decoders:
            return self._decoders[topic]
        if topic not in self._kinds:
            raise Unreadable(
                tr("it holds an event of a kind that this Rollbook does not know, {topic}", topic=repr(topic[:40]))
            )
        self._decoders[topic] = msgspec.json.Decoder(self.stored_type(topic)).decode
        return self._decoders[topic]


codec_for = lru_cache(maxsize=8)(Codec)
