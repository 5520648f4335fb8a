"""`explain`."""

from typing import TYPE_CHECKING

import click

from rollbook.infrastructure.commands.declaring import ENTRY, Declared

if TYPE_CHECKING:
    from rollbook.infrastructure.application.results import Result
    from rollbook.infrastructure.commands.workspace import Workspace


def _run(workspace: "Workspace", entry: int) -> "Result":
    return workspace.app.explain(workspace.access(), entry)


command = Declared(
    "explain", "Show why an entry came out as it did.", "explain 12", _run, click.Argument(["entry"], type=ENTRY)
)
