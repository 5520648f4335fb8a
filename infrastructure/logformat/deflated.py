"""The blocks in which a long page holds its record and its working: zlib, then base64, in short lines."""

import base64
import binascii
import zlib
from collections.abc import Iterable, Iterator

from rollbook.domain.kernel.messages import tr
from rollbook.infrastructure.logformat.codec import Unreadable

OPENING = b'<script type="application/zlib" id="'
CLOSING = b"</script>"
GREATEST_RATIO = 100
"""A block that grows more than this is a bomb. The writer never makes one."""

_LINE = 3000
_PIECE = 1 << 18


def deflated(data: bytes) -> str:
    small = zlib.compress(data, 9)
    if len(data) > len(small) * GREATEST_RATIO:
        packer = zlib.compressobj(strategy=zlib.Z_HUFFMAN_ONLY)
        small = packer.compress(data) + packer.flush()
    return "\n".join([base64.b64encode(small[at : at + _LINE]).decode() for at in range(0, len(small), _LINE)])


def block_of(lines: Iterator[tuple[int, bytes]]) -> tuple[list[bytes], bytes]:
    """The lines that follow an opening, and the one that closes them, which is empty if the file ends first."""
    block: list[bytes] = []
    for _, text in lines:
        if text.startswith(CLOSING):
            return block, text
        block.append(text)
    return block, b""


def inflated(block: list[bytes]) -> Iterator[bytes]:
    """What a block holds, a piece at a time. Damage raises `Unreadable`, after all that came before it."""
    unpacker = zlib.decompressobj()
    room = GREATEST_RATIO * sum(map(len, block))
    for line in block:
        try:
            rest = base64.b64decode(line, validate=True)
            while rest or not unpacker.eof:
                piece = unpacker.decompress(rest, _PIECE)
                room, rest = room - len(piece), unpacker.unconsumed_tail
                if room < 0:
                    raise Unreadable(
                        tr("the packed record grows over the limit of {limit} times its size", limit=GREATEST_RATIO)
                    )
                if not piece or unpacker.unused_data:
                    break
                yield piece
        except (binascii.Error, zlib.error):
            raise Unreadable(tr("the packed record is damaged")) from None
        if unpacker.unused_data:
            raise Unreadable(tr("the packed record is damaged"))
    if not unpacker.eof:
        raise Unreadable(tr("the packed record is cut off"))


def lines_in(pieces: Iterable[bytes], longest: int) -> Iterator[bytes]:
    """A line that passes the limit is given as far as it has come, for the reader to refuse."""
    rest = b""
    for piece in pieces:
        *whole, rest = (rest + piece).split(b"\n")
        yield from whole
        if len(rest) > longest:
            break
    if rest:
        yield rest
