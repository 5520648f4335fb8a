"""`demo`."""

from typing import TYPE_CHECKING

import click

from rollbook.infrastructure.commands.declaring import FILE, Declared

if TYPE_CHECKING:
    from rollbook.infrastructure.application.results import Result
    from rollbook.infrastructure.commands.workspace import Workspace


def _run(workspace: "Workspace", folder: str | None) -> "Result":
    return workspace.take_shell("demo").demo(folder)


command = Declared(
    "demo",
    "Play a short tour in a book of its own.",
    "demo",
    _run,
    click.Option(["--folder"], type=FILE, help="Where to leave the exports. Default: a new temporary folder."),
)
