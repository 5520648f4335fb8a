"""Rollbook's Python API: the names in `__all__`. Every submodule is internal, and may change.

Replies are the same objects that `rollbook --json` prints. See docs/python.md.
"""

import os
from collections.abc import Iterable, Sequence
from typing import Any, Self

from rollbook.domain.kernel.refusal import Refusal

__all__ = ["Book", "Refusal", "open_book", "verify"]


class Book:
    """An open book. Get one from `open_book`, use it from one thread at a time, and close it."""

    def __init__(
        self, location: str | os.PathLike[str] | None = None, *, session: str | None = None, lang: str | None = None
    ) -> None:
        # The storage libraries are slow to import, and `rollbook --help` passes through this module.
        from rollbook.infrastructure.commands.options import Options
        from rollbook.infrastructure.commands.workspace import Workspace
        from rollbook.infrastructure.locales import language_code

        db, code = None if location is None else os.fspath(location), language_code(lang, "lang") if lang else None
        self._workspace = Workspace(Options(db, session, lang=code), remember=False)

    def run(self, line: str) -> dict[str, Any]:
        """Run one console line. Raises `Refusal`, having written nothing, if it cannot be done."""
        return self._reply(line)

    def state(self, *, at: int | None = None, players: bool = False) -> dict[str, Any]:
        """The table now, or just after entry `at`."""
        return self._reply(["state", *_options(at=at if at is None else str(at), players=bool(players))])

    def verify(self, *, receipts: Iterable[str] = ()) -> dict[str, Any]:
        """Audit the current session. A failed audit is a reply whose `ok` is false, not an exception."""
        return self._reply(["verify", *(f"--receipt={each}" for each in receipts)])

    def export(
        self,
        path: str | os.PathLike[str],
        *,
        format: str | None = None,
        gm: bool = False,
        force: bool = False,
        separator: str | None = None,
        story: bool = False,
    ) -> dict[str, Any]:
        """Write the current session to a file, in the format that its ending names. Safe for players unless `gm`.

        With `story` it is an abridgement to post. It takes `force` to replace any file but an earlier export of
        this session, for the same readers.
        """
        values = _options(output=os.fspath(path), format=format or None, separator=separator)
        return self._reply(["export", *values, *_options(gm=bool(gm), force=bool(force), story=bool(story))])

    def close(self) -> None:
        self._workspace.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _reply(self, line: str | Sequence[str]) -> dict[str, Any]:
        from rollbook.infrastructure.commands.interpreter import run_line
        from rollbook.infrastructure.present.json.reply import as_json

        with self._workspace.speaking():
            return as_json(run_line(self._workspace, line))


def _options(**given: str | bool | None) -> list[str]:
    """As a shell would give them."""
    wanted = {name: value for name, value in given.items() if value is not None and value is not False}
    return [f"--{name}" if value is True else f"--{name}={value}" for name, value in wanted.items()]


def open_book(
    location: str | os.PathLike[str] | None = None, *, session: str | None = None, lang: str | None = None
) -> Book:
    """Open a SQLite file or a `postgresql://` address; by default, the book that the shell commands use.

    The current session is the one named, else the newest. The shell's own current session is left alone.
    `lang` is the language of replies, as `--lang` gives it.
    """
    return Book(location, session=session, lang=lang)


def verify(
    path: str | os.PathLike[str], *, receipts: Iterable[str] = (), record: bool = False, lang: str | None = None
) -> dict[str, Any]:
    """Audit an export, with no database. With `record`, audit only the record in a page, and not what it shows."""
    name = os.fspath(path)
    file = f"./{name}" if name.startswith("-") else name
    with Book(lang=lang) as book:
        return book._reply(
            ["verify", file, *(f"--receipt={each}" for each in receipts), *_options(record=bool(record))]
        )
