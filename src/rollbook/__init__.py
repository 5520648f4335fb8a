"""Rollbook's Python API: the names in `__all__`. Every submodule is internal, and may change.

Replies are the same objects that `rollbook --json` prints. See docs/python.md.
"""

import os
from collections.abc import Iterable
from typing import Any, Self

from rollbook.domain.refusal import Refusal

__all__ = ["Book", "Refusal", "open_book", "verify"]


class Book:
    """An open book. Get one from `open_book`, use it from one thread at a time, and close it."""

    def __init__(self, location: str | os.PathLike[str] | None = None, *, session: str | None = None) -> None:
        # The storage libraries are slow to import, and `rollbook --help` passes through this module.
        from rollbook.cli.desk import Desk
        from rollbook.cli.options import Options

        self._desk = Desk(Options(None if location is None else os.fspath(location), session), remember=False)
        self._desk.busy = True

    def run(self, line: str) -> dict[str, Any]:
        """Run one console line. Raises `Refusal`, having written nothing, if it cannot be done."""
        from rollbook.cli.language import run_line
        from rollbook.cli.running import refusing

        with refusing():
            return run_line(self._desk, line).json()

    def state(self, *, at: int | None = None, players: bool = False) -> dict[str, Any]:
        """The table now, or just after entry `at`."""
        return self._call("state", at=at, players=players)

    def verify(self, *, receipts: Iterable[str] = ()) -> dict[str, Any]:
        """Audit the current session. A failed audit is a reply whose `ok` is false, not an exception."""
        return self._call("verify", *(f"--receipt={receipt}" for receipt in receipts))

    def export(self, path: str | os.PathLike[str], *, format: str | None = None, gm: bool = False) -> dict[str, Any]:
        """Write the current session to a file, in the format that its ending names. Safe for players unless `gm`."""
        return self._call("export", output=os.fspath(path), format=format, gm=gm)

    def close(self) -> None:
        self._desk.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _call(self, *arguments: str, **options: object) -> dict[str, Any]:
        from rollbook.cli.language import run_arguments
        from rollbook.cli.running import refusing

        given = {name: value for name, value in options.items() if value is not None and value is not False}
        words = [f"--{name}" if value is True else f"--{name}={value}" for name, value in given.items()]
        with refusing():
            return run_arguments(self._desk, [*arguments, *words]).json()


def open_book(location: str | os.PathLike[str] | None = None, *, session: str | None = None) -> Book:
    """Open a SQLite file or a `postgresql://` address; by default, the book that the shell commands use.

    The current session is the one named, else the newest. The shell's own current session is left alone.
    """
    return Book(location, session=session)


def verify(path: str | os.PathLike[str], *, receipts: Iterable[str] = ()) -> dict[str, Any]:
    """Audit an export, with no database."""
    with Book() as book:
        return book._call("verify", *(f"--receipt={receipt}" for receipt in receipts), "--", os.fspath(path))
