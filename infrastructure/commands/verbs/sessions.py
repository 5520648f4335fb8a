"""`sessions`."""

from typing import TYPE_CHECKING

from rollbook.infrastructure.commands.declaring import Declared

if TYPE_CHECKING:
    from rollbook.infrastructure.application.results import Result
    from rollbook.infrastructure.commands.workspace import Workspace


def _run(workspace: "Workspace") -> "Result":
    from rollbook.infrastructure.application.results import SessionList
    from rollbook.infrastructure.commands.workspace import NoSession

    try:
        return workspace.app.session_list(workspace.access())
    except NoSession:
        return SessionList(())


command = Declared("sessions", "List the sessions, campaign by campaign.", "sessions", _run)
