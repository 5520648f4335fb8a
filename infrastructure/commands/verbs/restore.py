"""`restore`."""

from typing import TYPE_CHECKING

import click

from rollbook.infrastructure.commands.declaring import FILE, Declared, flag

if TYPE_CHECKING:
    from rollbook.infrastructure.application.results import Result
    from rollbook.infrastructure.commands.workspace import Workspace


def _run(workspace: "Workspace", file: str, force: bool) -> "Result":
    from rollbook.domain.kernel.value import replace

    workspace.check_writable()
    restored = workspace.app.restore(file, force=force)
    return replace(restored, warnings=(*restored.warnings, *workspace.choose_again()))


command = Declared(
    "restore",
    "Put a backup in the book's place, keeping what it replaces.",
    "restore safe.db",
    _run,
    click.Argument(["file"], type=FILE),
    flag("--force", "Take a backup even if a session in it fails its audit."),
)
