"""`backup`."""

from typing import TYPE_CHECKING

import click

from rollbook.infrastructure.commands.declaring import FILE, Declared, flag

if TYPE_CHECKING:
    from rollbook.infrastructure.application.results import Result
    from rollbook.infrastructure.commands.workspace import Workspace


def _run(workspace: "Workspace", file: str, force: bool) -> "Result":
    workspace.check_writable()
    return workspace.app.back_up(file, force=force)


command = Declared(
    "backup",
    "Copy a SQLite book, even during play.",
    "backup safe.db",
    _run,
    click.Argument(["file"], type=FILE),
    flag("--force", "Replace the file if it is there."),
)
