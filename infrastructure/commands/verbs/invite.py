"""`invite`."""

from rollbook.infrastructure.application import looking
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.results import Invitation


def run_invite(workspace: Workspace, who: str) -> Invitation:
    workspace.check_writable()
    return looking.invitation(workspace.app, workspace.access(), who)
