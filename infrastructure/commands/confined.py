"""What a line from a page is refused, so that none reads or writes a path that it names."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.infrastructure.commands.declared import Declared
from rollbook.infrastructure.commands.options import Options
from rollbook.infrastructure.files.sources import Uploads
from rollbook.infrastructure.logformat.chat import read_receipt

_WITHOUT_FILES = frozenset(
    {
        "state",
        "log",
        "explain",
        "history",
        "stats",
        "replay",
        "receipt",
        "verify",
        "sessions",
        "use",
        "help",
        "invite",
        "run",
        "post",
    }
)
"""Of the commands that click parses, those that can do without a file. Any other is refused."""


def check_options(given: Options, verb: str) -> None:
    if given.db or given.export:
        raise Refusal(tr("The screen stays with its own book. To bring in a GM's record, upload it under Evenings."))
    if given.json:
        raise Refusal(tr("The screen shows no JSON. Leave out --json, or run the line in a terminal."))
    if given.lang and verb != "new":
        raise Refusal(tr("The screen's language is chosen at its top right. Leave out --lang."))


def check_command(command: Declared, uploads: Uploads) -> None:
    if command.name not in _WITHOUT_FILES and not (command.name == "import" and uploads.files):
        raise _what_to_click(command)


@contextmanager
def admitted(command: Declared, given: dict[str, Any], uploads: Uploads) -> Iterator[dict[str, Any]]:
    """The parameters to run it with. The one path that they can hold is that of an upload's temporary copy."""
    if command.name == "import" and given["file"] in uploads.files:
        with _copy_of(given["file"], uploads) as path:
            yield given | {"file": path}
        return
    paths = [param.name or "" for param in command.params if isinstance(param.type, click.Path)]
    if command.name not in _WITHOUT_FILES or any(
        given.get(name) is not None for name in (*paths, "format", "separator")
    ):
        raise _what_to_click(command)
    if not all(map(read_receipt, given.get("receipts", ()))):
        raise Refusal(tr("On the screen, --receipt takes a receipt and no file, as in 42-GEJ5-0MMQ-GCHR-RQME."))
    yield given


@contextmanager
def _copy_of(name: str, uploads: Uploads) -> Iterator[str]:
    with tempfile.TemporaryDirectory(prefix="rollbook-") as folder:
        path = Path(folder, "upload")
        path.write_bytes(uploads.files[name])
        try:
            yield str(path)
        except Refusal as refusal:
            raise Refusal(str(refusal).replace(str(path), name)) from None


def _what_to_click(command: Declared) -> Refusal:
    match command.name:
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
    return Refusal(tr("{verb} is for the shell. Run it in another terminal: rollbook {verb}", verb=command.name))
