"""The hash chain. docs/format.md gives these inputs byte for byte."""

import struct
from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256

from rollbook.domain.chance.generated import digest, framed
from rollbook.domain.log.entry import Secret

FORMAT = 1
_length = struct.Struct(">I").pack
NO_LINK = bytes(32)


def link(before: bytes, session: str, number: int, events: Iterable[tuple[str, bytes]]) -> bytes:
    """`digest` of these parts, written out because every load and audit spends time here."""
    count = b"%d" % number
    parts = [_length(len(before)), before, _head(session), _length(len(count)), count]
    for topic, data in events:
        parts += (_framed(topic), _length(len(data)), data)
    return sha256(b"".join(parts)).digest()


@lru_cache(maxsize=64)
def _head(session: str) -> bytes:
    return framed(str(FORMAT).encode(), session.encode())


@lru_cache(maxsize=512)
def _framed(text: str) -> bytes:
    return framed(text.encode())


def seal_digest(secret: Secret) -> str:
    return digest(b"rollbook seal", secret.salt.encode(), secret.contents.encode()).hex()
