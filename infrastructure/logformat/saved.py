"""An export as it was saved: perhaps by a shell, a browser or a mail program that changed its bytes."""

import codecs
import io
import re
from collections.abc import Iterator
from itertools import count
from typing import IO

from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.infrastructure.logformat.entries import LARGEST_ENTRY

_SAVED_FROM = lazy_pattern(rb"<!-- saved from url=[^<>]*-->")
_PAGE = lazy_pattern(r"\s*(<!-- saved from url=[^<>]*-->\s*)?<!doctype html>", re.IGNORECASE)
_LONGEST_PAGE_LINE = LARGEST_ENTRY * len("\\u003c")


class SavedFile:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = io.BufferedReader(file)  # type: ignore[type-var]
        start = self._file.peek(4096)
        self._encoding = "utf-16" if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else None
        self.is_page = bool(_PAGE.match(start.decode(self._encoding or "utf-8", "replace").lstrip("\ufeff")))
        self._limit = _LONGEST_PAGE_LINE if self.is_page else LARGEST_ENTRY
        self.resaved = bool(self._encoding) or start.startswith(codecs.BOM_UTF8)
        """Whether it has an encoding or line ends that Rollbook does not write, in what has been read so far."""

    def lines(self) -> Iterator[tuple[int, bytes]]:
        """Each line that is not blank, numbered, as UTF-8. None is ever read past the limit."""
        for place, raw in self.exact_lines():
            if text := raw if len(raw) > self._limit else raw.strip():
                yield place, text

    def exact_lines(self) -> Iterator[tuple[int, bytes]]:
        """With their spaces, and the blank ones too."""
        limit = self._limit
        wide = io.TextIOWrapper(self._file, self._encoding, "replace") if self._encoding else None
        for place in count(1):
            raw = wide.readline(limit + 1).encode() if wide else self._file.readline(limit + 1)
            if not raw:
                return
            self.resaved = self.resaved or raw.endswith(b"\r\n")
            text = raw.removeprefix(codecs.BOM_UTF8).rstrip(b"\r\n")
            if not (self.is_page and place <= 2 and _SAVED_FROM.fullmatch(text)):
                yield place, raw if len(raw) > limit else text
