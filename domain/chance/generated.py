"""Faces from a seed. docs/format.md gives these inputs byte for byte; they never change."""

import hashlib
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Self

from rollbook.domain.chance.draw import Draw
from rollbook.domain.chance.faces import FATE, Address, Die, SeedName, Source
from rollbook.domain.chance.roller import Roller
from rollbook.domain.kernel.value import Value

FIRST_MIX = bytes(32)
_SPAN = 1 << 256
_BLOCK = 64


class Seeds(Value):
    """`table` serves open rolls and `secret` the others. It is stored as `screen`. Players may know neither."""

    table: bytes | None = None
    secret: bytes | None = None

    def named(self, name: SeedName) -> bytes | None:
        return self.table if name == "table" else self.secret

    @property
    def commitments(self) -> dict[SeedName, str]:
        return {"table": commitment(self.table or b""), "screen": commitment(self.secret or b"")}


def framed(*parts: bytes) -> bytes:
    """Each part behind its length, so that no two lists of parts give the same bytes."""
    return b"".join([len(part).to_bytes(4) + part for part in parts])


def digest(*parts: bytes) -> bytes:
    return hashlib.sha256(framed(*parts)).digest()


def seeds_from(text: str) -> Seeds:
    return Seeds(*(digest(b"rollbook seed", name, text.encode()) for name in (b"table", b"screen")))


def commitment(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def cut_word(word: str) -> str:
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", word).casefold())


def stir(mix: bytes, word: str) -> bytes:
    return digest(b"rollbook cut", mix, word.encode())


@lru_cache(maxsize=8)
def _keyed(seed: bytes) -> "tuple[hashlib._Hash, hashlib._Hash]":
    """The inner and outer hashes of HMAC-SHA256, with the key taken in. `hmac` would do that anew for every face."""
    key = (hashlib.sha256(seed).digest() if len(seed) > _BLOCK else seed).ljust(_BLOCK, b"\0")
    inner, outer = (hashlib.sha256(bytes(byte ^ pad for byte in key)) for pad in (0x36, 0x5C))
    return inner, outer


class Stream:
    """The even picks that a key gives after a prefix. One that is read from a seed has an address."""

    def __init__(self, key: bytes, prefix: bytes, address: Address | None = None) -> None:
        self.address = address
        self._inner, self._outer = _keyed(key)
        self._prefix = prefix
        self._position = 0

    @classmethod
    def at(cls, seed: bytes, mix: bytes, address: Address) -> Self:
        return cls(seed, mix + address.lane.to_bytes(8) + address.counter.to_bytes(8), address)

    def pick(self, choices: int) -> int:
        while True:
            inner, outer = self._inner.copy(), self._outer.copy()
            inner.update(self._prefix + self._position.to_bytes(8))
            outer.update(inner.digest())
            number = int.from_bytes(outer.digest())
            self._position += 1
            pick = number % choices
            if number - pick + choices <= _SPAN:  # The last run of numbers is cut short, and would favour low picks.
                return pick


class GeneratedDraw(Draw):
    source: Source = "generated"

    def __init__(self, side: int, who: Roller, stream: Stream) -> None:
        super().__init__(side, who)
        self.address = stream.address
        self._stream = stream

    def next_die(self, die: Die, wanted: str) -> int:
        return self._stream.pick(3) - 1 if die == FATE else self._stream.pick(die) + 1

    def next_card(self, left: Sequence[str], wanted: str) -> str:
        return left[self._stream.pick(len(left))]
