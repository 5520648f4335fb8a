"""Scratch files, named for their writer, so that those of a killed one can be cleared away."""

import os
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rollbook.domain.kernel.patterns import lazy_pattern

_NAME = lazy_pattern(r"\.rollbook-(?:([0-9a-f]{8})-([0-9]{1,9})-)?[0-9a-f]{12}\.part(?:-journal|-wal|-shm)?")
_ABANDONED_AFTER = 3600
"""In seconds without a write, for a file whose writer cannot be asked after."""


@contextmanager
def scratch_beside(target: Path, mode: int) -> Iterator[Path]:
    """A new, empty file in the target's folder. It is removed afterwards, unless it has been renamed."""
    _clear_abandoned(target.parent)
    scratch = target.with_name(f".rollbook-{_machine()}-{os.getpid()}-{os.urandom(6).hex()}.part")
    try:
        scratch.touch(mode, exist_ok=False)
        yield scratch
    finally:
        with suppress(OSError):
            scratch.unlink()


def _clear_abandoned(folder: Path) -> None:
    with suppress(OSError), os.scandir(folder) as files:
        for file in files:
            with suppress(OSError):
                if (name := _NAME.fullmatch(file.name)) and _is_abandoned(Path(file), name[1], name[2]):
                    Path(file).unlink()


def _is_abandoned(path: Path, machine: str | None, process: str) -> bool:
    if sys.platform != "win32" and machine == _machine():
        try:
            os.kill(int(process), 0)
        except ProcessLookupError:
            return True
    return time.time() - path.lstat().st_mtime > _ABANDONED_AFTER


def _machine() -> str:
    name = os.environ.get("COMPUTERNAME", "") if sys.platform == "win32" else os.uname().nodename
    return f"{zlib.crc32(os.fsencode(name)):08x}"
