"""Text files as people save them."""

import codecs
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from rollbook.domain.messages import tr
from rollbook.domain.refusal import Refusal

LARGEST_FILE = 5_000_000


def path_of(text: str) -> Path:
    """`Path.expanduser` would raise on a name such as `~party.csv`."""
    return Path(os.path.expanduser(text))  # noqa: PTH111


@contextmanager
def reading(name: str) -> Iterator[IO[bytes]]:
    try:
        with path_of(name).open("rb") as file:
            yield file
    except OSError as error:
        raise Refusal(
            tr("{file} cannot be read: {problem}. Check the path.", file=name, problem=error.strerror)
        ) from None


def encoding_of(start: bytes) -> str | None:
    """The encoding that a file's first bytes give away, if they do."""
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    even, odd = start[:200:2].count(0), start[1:200:2].count(0)
    if max(even, odd) > len(start[:200]) // 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def decode_text(data: bytes, name: str) -> str:
    if len(data) > LARGEST_FILE:
        raise Refusal(
            tr(
                "{file} is over {size} MB, which is more than Rollbook reads.",
                file=name,
                size=LARGEST_FILE // 1_000_000,
            )
        )
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Refusal(tr("{file} is a workbook or a document. Save it as CSV or plain text first.", file=name))
    encoding = encoding_of(data)
    for attempt in [encoding] if encoding else ["utf-8", "cp1252"]:
        with suppress(UnicodeError):
            text = data.decode(attempt)
            if "\0" not in text:
                return text.replace("\ufeff", "").replace("\u200b", "").rstrip("\x1a")
    raise Refusal(tr("{file} is not text that Rollbook can read. Save it as UTF-8.", file=name))


def read_text(name: str) -> str:
    with reading(name) as file:
        return decode_text(file.read(LARGEST_FILE + 1), name)
