"""Files as people save them, and files written whole or not at all."""

import codecs
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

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
        raise Refusal(f"{name} cannot be read: {error.strerror}. Check the path.") from None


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
        raise Refusal(f"{name} is over {LARGEST_FILE // 1_000_000} MB, which is more than Rollbook reads.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Refusal(f"{name} is a workbook or a document. Save it as CSV or plain text first.")
    encoding = encoding_of(data)
    for attempt in [encoding] if encoding else ["utf-8", "cp1252"]:
        with suppress(UnicodeError):
            text = data.decode(attempt)
            if "\0" not in text:
                return text.replace("\ufeff", "").replace("\u200b", "").rstrip("\x1a")
    raise Refusal(f"{name} is not text that Rollbook can read. Save it as UTF-8.")


def read_text(name: str) -> str:
    with reading(name) as file:
        return decode_text(file.read(LARGEST_FILE + 1), name)


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A scratch file that takes the target's place once it is complete and on disk."""
    target = Path(os.path.realpath(target))
    scratch = target.with_name(f".rollbook-{os.urandom(6).hex()}.part")
    try:
        if target.exists() and not target.is_file():
            raise Refusal(f"{target} is not a plain file. Name a file to write.")
        yield scratch
        with scratch.open("rb+") as file:
            os.fsync(file.fileno())
        scratch.replace(target)
    except OSError as error:
        raise Refusal(f"{target} cannot be written: {error.strerror}. Nothing was changed.") from None
    finally:
        with suppress(OSError):
            scratch.unlink()


def check_not_a_book(target: Path) -> None:
    """Refuse any SQLite database, and the side files of one."""
    real = Path(os.path.realpath(target))
    names = {real.name.removesuffix(ending) for ending in ("", "-wal", "-shm", "-journal")}
    for path in (real.with_name(name) for name in names if name):
        with suppress(OSError):
            if path.is_file() and _is_database(path):
                raise Refusal(f"{target} is a database, or part of one, and is never written over. Name another file.")


def _is_database(path: Path) -> bool:
    # SQLite's locks are lost if this process opens and closes the file itself. One in use has a WAL.
    if path.with_name(f"{path.name}-wal").exists():
        return True
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"
