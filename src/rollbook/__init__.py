"""Rollbook's Python API: the names in `__all__`. Every submodule is internal, and may change.

Replies are the same objects that `rollbook --json` prints. See docs/python.md.
"""

import os
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Self

from rollbook.domain.kernel.refusal import Refusal

if TYPE_CHECKING:
    from rollbook.infrastructure.application.results import Result
    from rollbook.infrastructure.application.service import Rollbook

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
        from rollbook.infrastructure.commands.interpreter import run_line

        return self._reply(lambda _: run_line(self._workspace, line))

    def state(self, *, at: int | None = None, players: bool = False) -> dict[str, Any]:
        """The table now, or just after entry `at`."""
        from rollbook.domain.language.reader import entry_number

        entry = None if at is None else entry_number(str(at))
        return self._reply(lambda app: app.state(self._workspace.access("players" if players else None), at=entry))

    def verify(self, *, receipts: Iterable[str] = ()) -> dict[str, Any]:
        """Audit the current session. A failed audit is a reply whose `ok` is false, not an exception."""
        return self._reply(lambda app: app.verify(self._workspace.access(), receipts=map(str, receipts)))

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
        name = os.fspath(path)
        return self._reply(
            lambda app: app.export(
                self._workspace.access(), name, format=format, gm=gm, separator=separator, force=force, story=story
            )
        )

    def close(self) -> None:
        self._workspace.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _reply(self, use_case: "Callable[[Rollbook], Result]") -> dict[str, Any]:
        from rollbook.infrastructure.commands.interpreter import files_refused
        from rollbook.infrastructure.present.json.reply import as_json

        self._workspace.begin()
        with self._workspace.speaking():
            with files_refused():
                result = use_case(self._workspace.app)
            return as_json(result)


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
    with Book(lang=lang) as book:
        name, given = os.fspath(path), map(str, receipts)
        return book._reply(lambda app: app.verify_export(app.open_export(name), receipts=given, record=record))
