"""`stats`."""

from typing import TYPE_CHECKING

from rollbook.infrastructure.commands.declaring import CAMPAIGN, Declared, optional

if TYPE_CHECKING:
    from rollbook.infrastructure.application.results import Result
    from rollbook.infrastructure.commands.workspace import Workspace


def _run(workspace: "Workspace", who: str | None, campaign: bool) -> "Result":
    return workspace.app.luck(workspace.access(), who=who, campaign=campaign)


command = Declared("stats", "Show how the dice and cards have run.", "stats Ana", _run, optional("who"), CAMPAIGN)
