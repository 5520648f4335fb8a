"""The stamp that ends a file with no record in it: what the file is, for whom, and of which evening."""

import re
import zlib
from pathlib import Path
from typing import Literal, cast

from rollbook.domain.kernel.value import Value

Kind = Literal["record", "recap", "table", "story", "report"]
"""A record needs no stamp written in it: it names its sessions, and has seeds if it is the GM's."""
_LARGEST = 200_000_000
_STAMP = re.compile(
    rb"rollbook:(recap|table|story|report):([a-z0-9-]+):(evening|campaign):([0-9]+(?:-[0-9A-Z]{4}){4}):([0-9a-f]{8})"
)
_EMPTY_CELL = b'""\r\n'


class Stamp(Value):
    kind: Kind
    readers: str
    is_campaign: bool
    receipt: str
    """Of the last entry that the file tells. It names the session too, since a link covers the session's id."""
    is_edited: bool = False


def stamped(content: bytes, format: str, stamp: Stamp) -> bytes:
    """In a table it fills the last cell, so one with no rows goes without."""
    if format == "csv":
        if not content.endswith(_EMPTY_CELL):
            return content
        before, after = content.removesuffix(_EMPTY_CELL) + b'"', b'"\r\n'
    elif format == "markdown":
        before, after = content + b"\n[//]: # (", b")\n"
    else:
        before, after = content + b"\n<!-- ", b" -->\n"
    extent = "campaign" if stamp.is_campaign else "evening"
    before += f"rollbook:{stamp.kind}:{stamp.readers}:{extent}:{stamp.receipt}:".encode()
    return before + _checksum(before + after) + after


def stamp_of(path: Path) -> Stamp | None:
    if not path.is_file() or path.stat().st_size > _LARGEST:
        return None
    content = path.read_bytes()
    found = _STAMP.match(content, max(0, content.rfind(b"rollbook:")))
    if found is None:
        return None
    kind, readers, extent, receipt = (part.decode() for part in found.groups()[:4])
    is_edited = found[5] != _checksum(content[: found.start(5)] + content[found.end() :])
    return Stamp(cast(Kind, kind), readers, extent == "campaign", receipt, is_edited)


def _checksum(content: bytes) -> bytes:
    """Other line ends are no edit."""
    return b"%08x" % zlib.crc32(content.replace(b"\r", b""))
