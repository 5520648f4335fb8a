"""`play`."""

from typing import TYPE_CHECKING

import click

from rollbook.infrastructure.commands.declaring import FILE, Declared, flag, optional

if TYPE_CHECKING:
    from rollbook.infrastructure.application.results import Result
    from rollbook.infrastructure.commands.workspace import Workspace


def _run(workspace: "Workspace", file: str | None, keep_going: bool, encoding: str | None) -> "Result":
    return workspace.take_shell("play").play(file, keep_going, encoding)


command = Declared(
    "play",
    "Open the console, or run a script from a file or pipe.",
    "play evening.txt",
    _run,
    optional("file", FILE),
    flag("--keep-going", "Go on after a refused line."),
    click.Option(["--encoding"], metavar="NAME", help="The script's encoding, such as windows-1251."),
)
