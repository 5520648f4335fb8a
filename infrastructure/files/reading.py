"""Text files as people save them."""

import codecs
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Refusal

LARGEST_FILE = 5_000_000
WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_CODECS = {"shift_jis": "cp932", "euc-kr": "cp949", "gbk": "gb18030", "windows-874": "cp874"}
"""What browsers and Windows mean by these names."""


def path_of(text: str) -> Path:
    """`Path.expanduser` would raise on a name such as `~party.csv`."""
    if os.name == "nt" and text[1:2] not in ("", "/", "\\"):
        return Path(text)  # Windows would take `party.csv` for a user, without asking whether there is one.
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
    """UTF-16 or UTF-32, if a byte-order mark says so."""
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    return "utf-16" if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else None


def check_size(data: bytes, name: str, largest: int = LARGEST_FILE) -> None:
    if len(data) > largest:
        raise Refusal(
            tr(
                "{file} is over {size} MB, which is more than Rollbook reads.",
                file=name,
                size=largest // 1_000_000,
            )
        )


def decode_text(
    data: bytes,
    name: str,
    encoding: str | None = None,
    warn: Callable[[str], None] | None = None,
    around: bytes = b"",
    largest: int = LARGEST_FILE,
) -> str:
    """`warn` hears of a guessed encoding. `around` is more of the same text, to guess by."""
    check_size(data, name, largest)
    if data.startswith(WORKBOOK_MARKS):
        raise Refusal(tr("{file} is a workbook or a document. Save it as CSV or plain text first.", file=name))
    if data.startswith((b"{\\rtf", b"%PDF-")):
        raise Refusal(tr("{file} is rich text or a PDF. Save it as plain text first.", file=name))
    encoding = encoding_of(data) or ("utf-8" if data.startswith(codecs.BOM_UTF8) else encoding)
    try:
        text = _decoded(data, name, encoding or "utf-8")
    except Refusal:
        if encoding:
            raise
        from rs_chardet import detect_rs_enc_name

        encoding = detect_rs_enc_name(around + data)
        text = _decoded(data, name, encoding)
        if warn:
            warn(
                tr(
                    "{file} is not Unicode, and was read as {encoding}. "
                    "If its letters look wrong, undo it and name another with --encoding.",
                    file=name,
                    encoding=encoding,
                )
            )
    if "\0" in text:
        raise Refusal(tr("{file} is not text that Rollbook can read. Save it as UTF-8.", file=name))
    return text.replace("\ufeff", "").replace("\u200b", "").rstrip("\x1a")


def _decoded(data: bytes, name: str, encoding: str) -> str:
    try:
        codec = codecs.lookup(_CODECS.get(encoding.lower(), encoding)).name
        if codec in ("idna", "punycode", "unicode-escape", "raw-unicode-escape", "undefined"):
            raise LookupError(codec)
        return data.decode(_CODECS.get(codec, codec))
    except UnicodeDecodeError as error:
        raise Refusal(
            tr(
                "Line {line} of {file} is not {encoding}. Name another with --encoding, or save it as UTF-8.",
                line=len((data[: error.start] + b".").splitlines()),
                file=name,
                encoding=short(encoding),
            )
        ) from None
    except (LookupError, ValueError):
        raise Refusal(
            tr(
                "{encoding} is not an encoding. "
                "Try utf-8, windows-1252, windows-1250, windows-1251, shift-jis or macroman.",
                encoding=short(encoding),
            )
        ) from None


def read_bytes(name: str, largest: int = LARGEST_FILE) -> bytes:
    with reading(name) as file:
        data = file.read(largest + 1)
    check_size(data, name, largest)
    return data


def read_text(name: str, encoding: str | None = None, warn: Callable[[str], None] | None = None) -> str:
    return decode_text(read_bytes(name), name, encoding, warn)
