"""`serve`."""

from typing import TYPE_CHECKING

import click

from rollbook.infrastructure.commands.declaring import Declared, flag

if TYPE_CHECKING:
    from rollbook.infrastructure.application.results import Result
    from rollbook.infrastructure.commands.workspace import Workspace


def _run(workspace: "Workspace", lan: bool, port: int | None, new_token: bool, play: bool) -> "Result":
    return workspace.take_shell("serve").serve(lan, port, new_token, play)


command = Declared(
    "serve",
    "Show a live page on the players' phones.",
    "serve --lan --play",
    _run,
    flag("--lan", "Listen on the local network, not only on this machine."),
    flag("--play", "Let each player take a character, and roll from their phone."),
    click.Option(["--port"], metavar="N", type=click.IntRange(0, 65535), help="Default: 8420, or any that is free."),
    flag("--new-token", "Change the address, which shuts out those who have the old one."),
)
