"""`receipt`."""

from typing import TYPE_CHECKING

from rollbook.infrastructure.commands.declaring import ENTRY, Declared, optional

if TYPE_CHECKING:
    from rollbook.infrastructure.application.results import Result
    from rollbook.infrastructure.commands.workspace import Workspace


def _run(workspace: "Workspace", entry: int | None) -> "Result":
    return workspace.app.receipt(workspace.access(), entry)


command = Declared("receipt", "Print a receipt for the players to keep.", "receipt", _run, optional("entry", ENTRY))
