"""Events as canonical JSON, under names from a closed list. No stored name is ever imported."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, reduce
from operator import or_
from typing import Annotated, Any, Generic, Literal

import msgspec

from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr
from rollbook.domain.log.entry import Amend, Ask, C, Mend, Secrecy, Statement
from rollbook.domain.registry import BadGame, Registry
from rollbook.domain.table.commands import Command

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
    secrecy: Secrecy | Literal["private"]
    """A `private` one comes straight after `EntryOpened`, holds that alone, and is never opened."""
    digest: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{64}\Z")]


class PartOnSheets(Event):
    """The `PartSealed` that follows is opened by revealing all of these hidden sheets."""

    topic = "part.screened/1"
    since = 2
    sheets: tuple[int, ...]


class Unreadable(Exception):
    """Stored bytes that are not what they should be."""


FRAMING: tuple[type[Event], ...] = (EntryOpened, EntryRestated, PartSealed, PartOnSheets)
canonical: Callable[[object], bytes] = msgspec.json.Encoder(order="sorted").encode
BAD_JSON = (msgspec.MsgspecError, UnicodeError, RecursionError)


_FRAMING = {kind.topic: kind for kind in FRAMING}


class Codec:
    """Encodes and decodes the events of the games in one registry, and no others."""

    def __init__(self, games: Registry) -> None:
        self.games = games
        # Building a decoder takes longer than most commands take to use it, so each waits to be needed.
        self._decoders: dict[str, Callable[[bytes], Event]] = {}

    def stored_types(self) -> dict[str, Any]:
        kinds: dict[str, Any] = {kind.topic: kind for kind in (*FRAMING, *self.games.events())}
        return kinds | {EntryOpened.topic: _opened_with(self.games.commands())}

    def encode(self, event: Event) -> Stored:
        if self._kind(getattr(event, "topic", "")) is not type(event):
            raise BadGame(f"No game lists the event {type(event).__name__}.")
        return event.topic, canonical(event)

    def decode(self, topic: str, data: bytes) -> Event:
        try:
            return self._decoders[topic](data)
        except (KeyError, *BAD_JSON):
            pass
        for kind in self._widening(topic):
            self._decoders[topic] = decode = _decoder(kind)
            try:
                return decode(data)
            except BAD_JSON as error:
                problem = str(error)[:100]
        raise Unreadable(tr("its {topic} event cannot be read ({error})", topic=topic, error=problem))

    def decode_each(self, events: Sequence[Stored]) -> list[Event]:
        decoders = self._decoders
        try:
            return [decoders[topic](data) for topic, data in events]
        except (KeyError, *BAD_JSON):
            return [self.decode(topic, data) for topic, data in events]

    def decoder(self, topic: str) -> Callable[[bytes], Event]:
        """What last decoded this topic, for a caller in a hurry. If it raises, `decode` has the last word."""
        return self._decoders[topic]

    def _kind(self, topic: str) -> type[Event] | None:
        return _FRAMING.get(topic) or self.games.event(topic)

    def _widening(self, topic: str) -> Iterator[Any]:
        """The types to try. A statement is tried without the games that nothing has needed yet."""
        if topic == EntryOpened.topic:
            yield _opened_with(self.games.commands(so_far=True))
            yield _opened_with(self.games.commands())
        elif kind := self._kind(topic):
            yield kind
        else:
            raise Unreadable(
                tr("it holds an event of a kind that this Rollbook does not know, {topic}", topic=repr(topic[:40]))
            )


@cache
def _opened_with(commands: tuple[type[Command], ...]) -> Any:
    plain = reduce(or_, commands)
    return EntryOpened[plain | Amend[plain] | Ask[plain] | Mend[plain]]  # type: ignore[valid-type]


@cache
def _decoder(kind: Any) -> Callable[[bytes], Event]:
    return msgspec.json.Decoder(kind).decode


codec_for = lru_cache(maxsize=8)(Codec)
