"""An export as it was saved: perhaps by a shell, a browser or a mail program that changed its bytes."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import count
from typing import IO

from rollbook.domain.messages import tr
from rollbook.domain.patterns import lazy_pattern
from rollbook.infrastructure.files.reading import encoding_of
from rollbook.infrastructure.logformat.entries import LARGEST_ENTRY

_SAVED_FROM = lazy_pattern(rb"<!-- saved from url=[^<>]*-->")
_PAGE = lazy_pattern(r"\s*(<!-- saved from url=[^<>]*-->\s*)?<!doctype html>", re.IGNORECASE)
_LONGEST_PAGE_LINE = LARGEST_ENTRY * len("\\u003c")
_ONE_BYTE = (437, 850, 852, 866, 1252, 1250, 1251, 720, 737, 775, 855, 857, 858, 860, 861, 862, 863, 865, 869, 874)
_CODE_PAGES = (*_ONE_BYTE, *range(1253, 1259), 932, 936, 949, 950)
"""Those that Windows gives a console or a text file, the commonest first."""


class SavedFile:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = io.BufferedReader(file)  # type: ignore[type-var]
        start = self._file.peek(4096)
        self._encoding = encoding_of(start)
        self.is_page = bool(_PAGE.match(start.decode(self._encoding or "utf-8", "replace").lstrip("\ufeff")))
        self.resaved = bool(self._encoding) or start.startswith(codecs.BOM_UTF8)
        """Whether it has an encoding or line ends that Rollbook does not write, in what has been read so far."""

    def lines(self) -> Iterator[tuple[int, bytes]]:
        """Each line that is not blank, numbered, as UTF-8. None is ever read past the limit."""
        limit = _LONGEST_PAGE_LINE if self.is_page else LARGEST_ENTRY
        wide = io.TextIOWrapper(self._file, self._encoding, "replace") if self._encoding else None
        for place in count(1):
            raw = wide.readline(limit + 1).encode() if wide else self._file.readline(limit + 1)
            if not raw:
                return
            self.resaved = self.resaved or raw.endswith(b"\r\n")
            text = raw.removeprefix(codecs.BOM_UTF8).strip()
            if text and not (self.is_page and _SAVED_FROM.fullmatch(text)):
                yield place, raw if len(raw) > limit else text


def originals(line: bytes) -> Iterator[bytes]:
    """What a line may have been, if it went through a Windows code page. Only a comparison can tell which."""
    if line.isascii() or len(line) > 3 * LARGEST_ENTRY:
        return
    try:
        text = line.decode()
    except UnicodeError:
        yield from (line.decode(f"cp{page}", "replace").encode() for page in _CODE_PAGES)
        return
    for page in _CODE_PAGES:
        with suppress(UnicodeError):
            yield text.translate(_unassigned(page)).encode(f"cp{page}", "surrogateescape")


@cache
def _unassigned(page: int) -> dict[int, int]:
    """Windows reads a byte that a code page lacks as the control character of that number."""
    return {byte: 0xDC00 + byte for byte in range(0x80, 0xA0) if not bytes([byte]).decode(f"cp{page}", "ignore")}


def blaming_the_saving(problem: str) -> str:
    return tr(
        "{problem} (the file was re-encoded, as PowerShell's > does, which can spoil its letters: "
        "export it again with -o FILE)",
        problem=problem,
    )
