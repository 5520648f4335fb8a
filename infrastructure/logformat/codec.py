"""Events as canonical JSON, under names from a closed list. No stored name is ever imported."""

from collections.abc import Callable
from typing import Generic

import msgspec

from rollbook.domain.event import Event
from rollbook.domain.games.shipped import shipped_games
from rollbook.domain.log.entry import Amend, C, Secrecy, Statement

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


from typing import Union

_KINDS = [EntryOpened, EntryRestated, PartSealed, *shipped_games().events]
_PLAIN = Union[shipped_games().commands]
_OPENED = EntryOpened[Union[_PLAIN, Amend[_PLAIN]]]
REGISTRY = {kind.topic: kind for kind in _KINDS}

canonical: Callable[[object], bytes] = msgspec.json.Encoder(order="sorted").encode
BAD_JSON = (msgspec.MsgspecError, UnicodeError, RecursionError)


class _Decoders(dict[str, Callable[[bytes], Event]]):
    """Building a decoder takes longer than most commands take to use it, so each waits to be needed."""

    def __missing__(self, topic: str) -> Callable[[bytes], Event]:
        if topic not in REGISTRY:
            raise Unreadable(f"it holds an event of a kind that this Rollbook does not know, {topic[:40]!r}")
        self[topic] = msgspec.json.Decoder(_OPENED if topic == EntryOpened.topic else REGISTRY[topic]).decode
        return self[topic]


_DECODERS = _Decoders()


def encode(event: Event) -> Stored:
    return event.topic, canonical(event)


def decode(topic: str, data: bytes) -> Event:
    try:
        return _DECODERS[topic](data)
    except BAD_JSON as error:
        raise Unreadable(f"its {topic} event cannot be read ({str(error)[:100]})") from None
