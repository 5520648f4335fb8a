"""`state`."""

from typing import TYPE_CHECKING

import click

from rollbook.infrastructure.commands.declaring import ENTRY, Declared, optional

if TYPE_CHECKING:
    from rollbook.infrastructure.application.results import Result
    from rollbook.infrastructure.commands.workspace import Workspace


def _run(workspace: "Workspace", who: str | None, at: int | None) -> "Result":
    return workspace.app.state(workspace.access(), who=who, at=at)


command = Declared(
    "state",
    "Show the table, or one sheet.",
    "state Ana --at 12",
    _run,
    optional("who"),
    click.Option(["--at"], type=ENTRY, help="As it stood just after this entry."),
)
