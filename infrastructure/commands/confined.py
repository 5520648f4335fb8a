"""A workspace for lines that come from a page. None of them can read or write a path that it names."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import cast

import click

from rollbook.domain.games.registry import GameFile
from rollbook.domain.games.usage import OTHER_VERBS
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.language.cells import Row, Warn
from rollbook.domain.language.line import FREE_TEXT, Line, options_around_text
from rollbook.infrastructure.application.access import Export
from rollbook.infrastructure.commands.declaring import Declared
from rollbook.infrastructure.commands.options import Options
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.files.game_files import game_in
from rollbook.infrastructure.files.reading import check_size
from rollbook.infrastructure.files.spreadsheets import rows_in
from rollbook.infrastructure.logformat.chat import read_receipt

_WITHOUT_FILES = frozenset(
    {"state", "log", "explain", "history", "stats", "replay", "receipt", "verify", "sessions", "use", "help"}
)
"""Of the commands that click parses, those that can do without a file. Any other is refused."""


class ConfinedWorkspace(Workspace):
    _uploads: Mapping[str, bytes] = {}

    @contextmanager
    def given(self, uploads: Mapping[str, bytes]) -> Iterator[None]:
        """The only files that a line can name."""
        self._uploads = uploads
        try:
            yield
        finally:
            self._uploads = {}

    @property
    def export(self) -> Export | None:
        if self.options.export:
            raise _other_book()
        return None

    def path(self, name: str) -> str:
        return name

    def load(self, name: str, encoding: str | None, warn: Warn) -> list[Row]:
        if name not in self._uploads:
            raise Refusal(
                tr(
                    "The screen opens no file by its name, such as {file}. "
                    "Upload a sheet under Add characters, and a deck or a table under The table.",
                    file=short(name),
                )
            )
        check_size(self._uploads[name], name)
        return rows_in(self._uploads[name], name, encoding, warn)

    def read_game(self, name: str, warn: Warn) -> GameFile:
        def rows(other: str) -> Sequence[Row]:
            if (file := PurePosixPath(other).name) not in self._uploads:
                raise Refusal(tr("The game also needs {file}. Choose all its files at once.", file=short(file)))
            return self.load(file, None, warn)

        if name not in self._uploads:
            raise Refusal(tr("The screen opens no file by its name. Upload the game's file under Evenings."))
        return game_in(self._uploads[name], name, rows, warn)

    def admit(self, command: Declared, given: Mapping[str, object]) -> None:
        paths = [param.name or "" for param in command.params if isinstance(param.type, click.Path)]
        if command.name not in _WITHOUT_FILES or any(given.get(name) for name in (*paths, "format", "separator")):
            raise _what_to_click(command.name or "")
        if not all(map(read_receipt, cast(Sequence[str], given.get("receipts", ())))):
            raise Refusal(tr("On the screen, --receipt takes a receipt and no file, as in 42-GEJ5-0MMQ-GCHR-RQME."))


def advise_on(line: Line) -> None:
    """Says what to click, where the workspace would refuse a line less helpfully."""
    inner = line.restated or line
    words = options_around_text(inner)[0] if inner.verb in FREE_TEXT else [word.text for word in inner.words]
    options, _ = Options().taking(words)
    if options.db or options.export:
        raise _other_book()
    if options.json:
        raise Refusal(tr("The screen shows no JSON. Leave out --json, or run the line in a terminal."))
    if options.lang and line.verb != "new":
        raise Refusal(tr("The screen's language is chosen at its top right. Leave out --lang."))
    if line.verb in OTHER_VERBS and line.verb not in _WITHOUT_FILES and "--help" not in words:
        raise _what_to_click(line.verb)


def _other_book() -> Refusal:
    return Refusal(tr("The screen stays with its own book. To bring in a GM's record, upload it under Evenings."))


def _what_to_click(verb: str) -> Refusal:
    match verb:
        case "export" | "stats":
            return Refusal(tr("The screen writes no file by its name. Click Downloads."))
        case "backup":
            return Refusal(tr("The screen writes no file by its name. Click Downloads, and keep the GM's record."))
        case "import" | "restore":
            return Refusal(tr("The screen opens no file by its name. Upload a GM's record under Evenings."))
        case "verify":
            return Refusal(tr("The screen opens no file by its name. To check this evening, click End and audit."))
        case "serve" | "join":
            return Refusal(tr("The players' page is being served already. Click Players."))
    return Refusal(tr("{verb} is for the shell. Run it in another terminal: rollbook {verb}", verb=verb))
