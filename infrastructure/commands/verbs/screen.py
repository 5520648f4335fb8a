"""`screen`."""

from typing import TYPE_CHECKING

import click

from rollbook.infrastructure.commands.declaring import Declared, flag

if TYPE_CHECKING:
    from rollbook.infrastructure.application.results import Result
    from rollbook.infrastructure.commands.workspace import Workspace


def _run(workspace: "Workspace", lan: bool, port: int | None, no_browser: bool, new_token: bool) -> "Result":
    return workspace.take_shell("screen").screen(lan, port, not no_browser, new_token)


command = Declared(
    "screen",
    "Run an evening from a browser, with the players' page.",
    "screen --lan",
    _run,
    flag("--lan", "Let phones on the local network reach the players' page. The screen stays on this machine."),
    click.Option(
        ["--port"], metavar="N", type=click.IntRange(0, 65535), help="The screen's. Default: 8421, or any that is free."
    ),
    flag("--no-browser", "Only print the address."),
    flag("--new-token", "Change the players' address, which shuts out those who have the old one."),
)
