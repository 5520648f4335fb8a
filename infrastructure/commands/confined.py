"""A workspace for lines that come from a page. None of them can read or write a path that it names."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import PurePosixPath

import click

from rollbook.domain.games.registry import GameFile
from rollbook.domain.games.usage import OTHER_VERBS
from rollbook.domain.language.cells import Row, Warn
from rollbook.domain.language.line import FREE_TEXT, Line
from rollbook.domain.messages import short, tr
from rollbook.domain.refusal import Refusal
from rollbook.infrastructure.application.access import Export
from rollbook.infrastructure.commands.group import declared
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


def check_confined(line: Line) -> None:
    """Refuses the files that a workspace is not asked for: those of click's commands, and another book."""
    if line.verb in FREE_TEXT:
        return
    if line.restated:
        check_confined(line.restated)
    words = [word.text for word in line.words]
    options, others = Options().taking(words)
    if options.db or options.export:
        raise _other_book()
    if line.verb in OTHER_VERBS and "--help" not in [word.text for word in line.words if not word.quoted]:
        _check_declared(line.verb, [words[at] for at in others])


def _check_declared(verb: str, words: list[str]) -> None:
    if verb not in _WITHOUT_FILES:
        raise _what_to_click(verb)
    command = declared(verb)
    with suppress(click.ClickException):  # Running the line will say what is wrong with it.
        given, _, _ = command.make_parser(click.Context(command, help_option_names=[])).parse_args(words)
        named = {name: value for name, value in given.items() if isinstance(value, str | list)}
        paths = [param.name for param in command.params if isinstance(param.type, click.Path)]
        if any(name in named for name in (*paths, "format", "separator")):
            raise _what_to_click(verb)
        if not all(map(read_receipt, named.get("receipts", ()))):
            raise Refusal(tr("On the screen, --receipt takes a receipt and no file, as in 42-GEJ5-0MMQ-GCHR-RQME."))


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
