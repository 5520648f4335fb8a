"""`replay`."""

from typing import TYPE_CHECKING

import click

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.infrastructure.commands.declaring import ENTRY, Declared, flag

if TYPE_CHECKING:
    from rollbook.infrastructure.application.results import Result
    from rollbook.infrastructure.commands.workspace import Workspace


def _run(workspace: "Workspace", to: int | None, step: bool) -> "Result":
    from rollbook.domain.kernel.value import replace

    terminal = None if workspace.options.json else workspace.terminal
    if step and terminal is None:
        raise Refusal(tr("replay --step needs a terminal. Without one: replay --to N"))
    replayed = workspace.app.replay(workspace.access(), to=to)
    if not (step and terminal):
        return replayed
    terminal.walk(replayed)
    return replace(replayed, steps=(), state=None)


command = Declared(
    "replay",
    "Run the session again from its seed.",
    "replay --to 12",
    _run,
    click.Option(["--to"], type=ENTRY, help="Stop after this entry."),
    flag("--step", "Walk forward and back, at a terminal."),
)
