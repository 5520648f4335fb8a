"""Text files as people save them."""

import codecs
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from rollbook.domain.messages import short, tr
from rollbook.domain.patterns import lazy_pattern
from rollbook.domain.refusal import Refusal

LARGEST_FILE = 5_000_000
WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_PLAINLY_UTF_8 = lazy_pattern(rb"[a-z][\xc3-\xc5][\x80-\xbf]|[\xc3-\xc5][\x80-\xbf][a-z]")
_ACCENTED_WORD = lazy_pattern(r"\w{0,20}[^\x00-\x7f][\w\x80-\uffff]{0,20}")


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
    """The encoding that a file's first bytes give away, if they do."""
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    even, odd = start[:200:2].count(0), start[1:200:2].count(0)
    if max(even, odd) > len(start[:200]) // 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def check_size(data: bytes, name: str) -> None:
    if len(data) > LARGEST_FILE:
        raise Refusal(
            tr(
                "{file} is over {size} MB, which is more than Rollbook reads.",
                file=name,
                size=LARGEST_FILE // 1_000_000,
            )
        )


def decode_text(
    data: bytes, name: str, encoding: str | None = None, warn: Callable[[str], None] | None = None, around: bytes = b""
) -> str:
    """`warn` hears of a guessed encoding. `around` is more of the same text, to guess by."""
    check_size(data, name)
    if data.startswith(WORKBOOK_MARKS):
        raise Refusal(tr("{file} is a workbook or a document. Save it as CSV or plain text first.", file=name))
    if data.startswith((b"{\\rtf", b"%PDF-")):
        raise Refusal(tr("{file} is rich text or a PDF. Save it as plain text first.", file=name))
    text = _as_named(data, name, encoding) if encoding else _as_unicode(data, name)
    if text is None:
        from rollbook.infrastructure.files.code_pages import guess_encoding

        guess = guess_encoding(around + b"\n" + data)
        if guess is None:
            raise _not_text(name)
        text = data.decode(guess)
        if warn:
            warn(_guessed(name, guess, text))
    if "\0" in text:
        raise _not_text(name)
    return text.replace("\ufeff", "").replace("\u200b", "").rstrip("\x1a")


def _as_named(data: bytes, name: str, encoding: str) -> str:
    """A byte-order mark outranks the option, since it cannot be mistaken."""
    if data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)):
        encoding = encoding_of(data) or "utf-8"
    try:
        codec = codecs.lookup(encoding).name
        if codec in ("idna", "punycode", "unicode-escape", "raw-unicode-escape", "undefined"):
            raise LookupError(codec)
        return data.decode("cp932" if codec == "shift_jis" else codec)
    except UnicodeDecodeError as error:
        raise Refusal(
            tr(
                "Line {line} of {file} is not {encoding}. Name another with --encoding, or save it as UTF-8.",
                line=_line_at(data, error.start),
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


def _as_unicode(data: bytes, name: str) -> str | None:
    encoding = encoding_of(data)
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding or b"\0" in data:
            raise _not_text(name) from None
        if _has_utf_8_line(data):
            raise Refusal(
                tr(
                    "{file} is partly UTF-8, but line {line} is not. Type that line again and save it as UTF-8.",
                    file=name,
                    line=_line_at(data, error.start),
                )
            ) from None
    return None


def _has_utf_8_line(data: bytes) -> bool:
    if data.startswith(codecs.BOM_UTF8):
        return True
    if found := _PLAINLY_UTF_8.search(data):
        end = data.find(b"\n", found.start())
        with suppress(UnicodeError):
            return bool(data[data.rfind(b"\n", 0, found.start()) + 1 : end if end > 0 else None].decode())
    return False


def _line_at(data: bytes, place: int) -> int:
    return (data.count(b"\n", 0, place) or data.count(b"\r", 0, place)) + 1


def _not_text(name: str) -> Refusal:
    return Refusal(tr("{file} is not text that Rollbook can read. Save it as UTF-8.", file=name))


def _guessed(name: str, encoding: str, text: str) -> str:
    first = re.search(r"[^\x00-\x7f]", text)
    start = max(0, first.start() - 20) if first else 0
    words = dict.fromkeys(_ACCENTED_WORD.findall(text[start : start + 2000]))
    shown = sorted(words, key=lambda word: not any(map(str.isalpha, word)))[:3]
    return tr(
        "{file} is not Unicode, so its encoding was guessed: {encoding}, which reads {words}. "
        "If that is wrong, undo it and name the right one with --encoding, or save the file as UTF-8.",
        file=name,
        encoding="shift-jis" if encoding == "cp932" else encoding,
        words=", ".join("".join(filter(str.isprintable, word)) or repr(word) for word in shown),
    )


def read_bytes(name: str) -> bytes:
    with reading(name) as file:
        data = file.read(LARGEST_FILE + 1)
    check_size(data, name)
    return data


def read_text(name: str, encoding: str | None = None, warn: Callable[[str], None] | None = None) -> str:
    return decode_text(read_bytes(name), name, encoding, warn)
