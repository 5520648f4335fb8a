"""`play`."""

from typing import TYPE_CHECKING

from rollbook.infrastructure.commands.declaring import FILE, Declared, flag, optional

if TYPE_CHECKING:
    from rollbook.infrastructure.application.results import Result
    from rollbook.infrastructure.commands.workspace import Workspace


def _run(workspace: "Workspace", file: str | None, keep_going: bool) -> "Result":
    return workspace.take_shell("play").play(file, keep_going)


command = Declared(
    "play",
    "Open the console, or run a script from a file or pipe.",
    "play evening.txt",
    _run,
    optional("file", FILE),
    flag("--keep-going", "Go on after a refused line."),
)
