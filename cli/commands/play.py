"""`play`: the console at a terminal, or else a script."""

import sys

from rollbook.cli import scripts
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.files.reading import path_of
from rollbook.infrastructure.files.sources import DISK, Disk
from rollbook.infrastructure.present.json.results import Shown


def play(workspace: Workspace, file: str | None, keep_going: bool, encoding: str | None) -> Shown:
    if file is None and sys.stdin is not None and sys.stdin.isatty():
        from rollbook.cli.console.console import Console

        Console(workspace).run()
        return Shown()
    if file is None or file == "-":
        lines, files = scripts.standard_input(encoding), DISK
    else:
        lines, files = scripts.script_lines(file, encoding), Disk(path_of(file).parent)
    return Shown(scripts.run_script(workspace, lines, files, keep_going=keep_going))
