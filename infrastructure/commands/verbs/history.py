"""`history`."""

from typing import TYPE_CHECKING

import click

from rollbook.infrastructure.commands.declaring import Declared, optional

if TYPE_CHECKING:
    from rollbook.infrastructure.application.results import Result
    from rollbook.infrastructure.commands.workspace import Workspace


def _run(workspace: "Workspace", who: str, thing: str | None) -> "Result":
    return workspace.app.history(workspace.access(), who, thing)


command = Declared(
    "history",
    "List each change to a Joker, chips, damage or a stat.",
    "history Ana joker",
    _run,
    click.Argument(["who"]),
    optional("thing"),
)
