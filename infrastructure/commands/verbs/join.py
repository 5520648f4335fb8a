"""`join`."""

from typing import TYPE_CHECKING

import click

from rollbook.infrastructure.commands.declaring import Declared, flag

if TYPE_CHECKING:
    from rollbook.infrastructure.application.results import Result
    from rollbook.infrastructure.commands.workspace import Workspace


def _run(workspace: "Workspace", address: str, who: str | None, keep_going: bool) -> "Result":
    return workspace.take_shell("join").join(address, who, keep_going)


command = Declared(
    "join",
    "Play at a served table, or watch it, and check every entry.",
    "join http://192.168.1.20:8420/TOKEN/ --as Ana",
    _run,
    click.Argument(["address"]),
    click.Option(["--as", "who"], metavar="WHO", help="The character to play. Without it, you watch."),
    flag("--keep-going", "Go on after a refused line from a pipe."),
)
