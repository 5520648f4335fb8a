"""A long list of records that takes little memory."""

import zlib
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import msgspec

from rollbook.domain.log.entry import Secret
from rollbook.infrastructure.logformat.entries import StoredEntry

_PAGE = 256
_PLAIN_PAGES = 100
"""About 40 MB."""
_Page = list[StoredEntry] | bytes
_unpack = msgspec.msgpack.Decoder(list[StoredEntry]).decode


class PackedEntries:
    """Records in order. Past the length of any real evening they are compressed, a page at a time."""

    def __init__(self, records: Iterable[StoredEntry] = ()) -> None:
        self.secrets: list[Secret] = []
        self._pages: list[tuple[_Page, set[str]]] = []
        self._loose: list[StoredEntry] = []
        for record in records:
            self.append(record)

    def append(self, record: StoredEntry) -> None:
        self._loose.append(record)
        self.secrets += record.secrets
        if len(self._loose) == _PAGE:
            page, self._loose = self._loose, []
            topics = {topic for each in page for topic, _ in each.events}
            self._pages.append((page if len(self._pages) < _PLAIN_PAGES else _packed(page), topics))

    def __len__(self) -> int:
        return len(self._pages) * _PAGE + len(self._loose)

    def __iter__(self) -> Iterator[StoredEntry]:
        for page, _ in self._pages:
            yield from _records(page)
        yield from self._loose

    def after(self, count: int) -> Iterator[StoredEntry]:
        """All but the first `count`, at a cost that does not grow with it."""
        skipped = min(count // _PAGE, len(self._pages))
        rest = chain(chain.from_iterable(_records(page) for page, _ in self._pages[skipped:]), self._loose)
        return islice(rest, count - skipped * _PAGE, None)

    def events_named(self, topic: str) -> Iterator[tuple[int, bytes]]:
        """The bytes of each such event, with its record's place, counting from 1."""
        holding = ((at, _records(page)) for at, (page, has) in enumerate(self._pages) if topic in has)
        for at, records in chain(holding, [(len(self._pages), self._loose)]):
            for place, record in enumerate(records, at * _PAGE + 1):
                yield from ((place, data) for name, data in record.events if name == topic)


def _packed(records: list[StoredEntry]) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(records), 1)


def _records(page: _Page) -> list[StoredEntry]:
    return _unpack(zlib.decompress(page)) if isinstance(page, bytes) else page
