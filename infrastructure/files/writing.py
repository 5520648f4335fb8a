"""Files written whole or not at all, and kept from other users when they hold secrets."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.infrastructure.files.scratch import scratch_beside

if sys.platform == "darwin":
    import fcntl

PRIVATE = 0o600
_USUAL = 0o666


@contextmanager
def replacing(target: Path, *, private: bool = False) -> Iterator[Path]:
    """An empty scratch file that takes the target's place, and its mode, once it is complete and on disk.

    A `private` file is for its owner alone, whatever the mode of the one that it replaces.
    """
    target = Path(os.path.realpath(target))
    try:
        old = target.stat() if target.exists() else None
        if old and not stat.S_ISREG(old.st_mode):
            raise Refusal(tr("{file} is not a plain file. Name a file to write.", file=target))
        with scratch_beside(target, PRIVATE if private or old else _USUAL) as scratch:
            yield scratch
            sync(scratch)
            if old:
                take_mode(scratch, old, private=private)
            scratch.replace(target)
    except OSError as error:
        raise Refusal(
            tr("{file} cannot be written: {problem}. Nothing was changed.", file=target, problem=error.strerror)
        ) from None
    sync_folder(target.parent)


def take_mode(path: Path, old: os.stat_result, *, private: bool = False) -> None:
    """Some disks, such as a memory stick, have no modes to set."""
    mode = stat.S_IMODE(old.st_mode)
    if private:
        mode &= stat.S_IRWXU
    elif sys.platform != "win32" and path.stat().st_gid != old.st_gid:
        try:
            os.chown(path, -1, old.st_gid)
        except OSError:
            mode &= ~stat.S_IRWXG  # What one group was allowed must not pass to another.
    with suppress(OSError):
        path.chmod(mode)


def make_private(file: Path | int) -> None:
    """Close a file, a folder or an open file to other users, where the system can."""
    if sys.platform != "win32":
        with suppress(OSError):
            mode = os.stat(file).st_mode  # noqa: PTH116
            if (stat.S_ISREG(mode) or stat.S_ISDIR(mode)) and mode & (stat.S_IRWXG | stat.S_IRWXO):
                os.chmod(file, mode & stat.S_IRWXU)  # noqa: PTH101


def sync(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())
        if sys.platform == "darwin":
            with suppress(OSError):  # There, fsync leaves the data in the drive's own cache.
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def sync_folder(folder: Path) -> None:
    """Make a renaming last. Windows cannot open a folder, and has no need to."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def same_file(one: Path, other: Path) -> bool:
    """However each is spelt: through a link, or in other capitals on a disk that ignores them."""
    with suppress(OSError):
        return one.samefile(other)
    return os.path.realpath(one) == os.path.realpath(other)


def check_not_a_book(target: Path) -> None:
    """Refuse any SQLite database, and the side files of one."""
    real = Path(os.path.realpath(target))
    names = {real.name.removesuffix(ending) for ending in ("", "-wal", "-shm", "-journal")}
    for path in (real.with_name(name) for name in names if name):
        with suppress(OSError):
            if path.is_file() and _is_database(path):
                raise Refusal(
                    tr(
                        "{file} is a database, or part of one, and is never written over. Name another file.",
                        file=target,
                    )
                )


def _is_database(path: Path) -> bool:
    # SQLite's locks are lost if this process opens and closes the file itself. One in use has a WAL.
    if path.with_name(f"{path.name}-wal").exists():
        return True
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"
