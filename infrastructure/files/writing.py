"""Files written whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rollbook.domain.messages import tr
from rollbook.domain.refusal import Refusal


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A scratch file that takes the target's place once it is complete and on disk."""
    target = Path(os.path.realpath(target))
    scratch = target.with_name(f".rollbook-{os.urandom(6).hex()}.part")
    try:
        if target.exists() and not target.is_file():
            raise Refusal(tr("{file} is not a plain file. Name a file to write.", file=target))
        yield scratch
        with scratch.open("rb+") as file:
            os.fsync(file.fileno())
        scratch.replace(target)
    except OSError as error:
        raise Refusal(
            tr("{file} cannot be written: {problem}. Nothing was changed.", file=target, problem=error.strerror)
        ) from None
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
