"""The hash chain. docs/format.md gives these inputs byte for byte."""

from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256

from rollbook.domain.chance.generated import digest, framed
from rollbook.domain.log.entry import Secret

FORMAT = 1
_FORMAT = str(FORMAT)
NO_LINK = bytes(32)


def link(before: bytes, session: str, number: int, events: Iterable[tuple[str, bytes]]) -> bytes:
    """`digest` of these parts, written out because every load and audit spends time here."""
    count = b"%d" % number
    parts = [len(before).to_bytes(4), before, _framed(_FORMAT), _framed(session), len(count).to_bytes(4), count]
    for topic, data in events:
        parts += (_framed(topic), len(data).to_bytes(4), data)
    return sha256(b"".join(parts)).digest()


@lru_cache(maxsize=512)
def _framed(text: str) -> bytes:
    return framed(text.encode())


def seal_digest(secret: Secret) -> str:
    return digest(b"rollbook seal", secret.salt.encode(), secret.contents.encode()).hex()
