"""An entry as rows of its stream: its events, the contents of its seals, then the link that closes it."""

from collections.abc import Iterable, Iterator
from typing import Protocol, TypeVar

import msgspec

from rollbook.domain.log.entry import Secret
from rollbook.domain.value import Value
from rollbook.infrastructure.logformat.codec import BAD_JSON, Stored, Unreadable, canonical
from rollbook.infrastructure.logformat.entries import StoredEntry

SECRET = "secret.kept/1"
LINK = "entry.linked/1"
OUTSIDE_THE_CHAIN = frozenset({SECRET, LINK})


class Link(Value):
    entry: int
    link: str


class AnyRow(Protocol):
    @property
    def originator_version(self) -> int: ...

    @property
    def topic(self) -> str: ...

    @property
    def state(self) -> bytes: ...


R = TypeVar("R", bound=AnyRow)
read_link = msgspec.json.Decoder(Link).decode
_read_secret = msgspec.json.Decoder(Secret).decode


class DamagedRow(Unreadable):
    def __init__(self, version: int, problem: str) -> None:
        super().__init__(problem)
        self.version = version


def rows_of(record: StoredEntry) -> list[Stored]:
    secrets = [(SECRET, canonical(secret)) for secret in record.secrets]
    return [*record.events, *secrets, (LINK, canonical(Link(record.number, record.link.hex())))]


def records_in(rows: Iterable[R]) -> Iterator[tuple[StoredEntry, list[R], int]]:
    """Each record, the rows of its events, and the stream's version at its end."""
    events: list[R] = []
    secrets: tuple[Secret, ...] = ()
    for row in rows:
        if row.topic not in OUTSIDE_THE_CHAIN:
            events.append(row)
            continue
        try:
            if row.topic == SECRET:
                secrets += (_read_secret(row.state),)
                continue
            closing = read_link(row.state)
            link = bytes.fromhex(closing.link)
        except (*BAD_JSON, ValueError):
            raise DamagedRow(row.originator_version, f"its {row.topic} row cannot be read") from None
        stored = tuple([(event.topic, event.state) for event in events])
        yield StoredEntry(closing.entry, stored, link, secrets), events, row.originator_version
        events, secrets = [], ()
    if events or secrets:
        raise DamagedRow(row.originator_version, "the row that closes it is missing")
