"""`import`."""

from typing import TYPE_CHECKING

import click

from rollbook.infrastructure.commands.declaring import FILE, Declared

if TYPE_CHECKING:
    from rollbook.infrastructure.application.results import Result
    from rollbook.infrastructure.commands.workspace import Workspace


def _run(workspace: "Workspace", file: str) -> "Result":
    from rollbook.domain.kernel.value import replace

    workspace.check_writable()
    imported = workspace.app.import_export(workspace.app.open_export(file))
    if not any(each.added for each in imported.sessions):
        return imported
    return replace(imported, warnings=(*imported.warnings, *workspace.choose(imported.sessions[-1].listing)))


command = Declared(
    "import",
    "Audit a GM's export, and store it in this book.",
    "import night.jsonl",
    _run,
    click.Argument(["file"], type=FILE),
)
