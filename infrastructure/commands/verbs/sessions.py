"""`sessions`."""

from typing import TYPE_CHECKING

from rollbook.infrastructure.commands.declaring import Declared

if TYPE_CHECKING:
    from rollbook.infrastructure.application.results import Result
    from rollbook.infrastructure.commands.workspace import Workspace


def _run(workspace: "Workspace") -> "Result":
    from rollbook.domain.kernel.value import replace
    from rollbook.infrastructure.application.results import SessionList
    from rollbook.infrastructure.commands.workspace import NoSession
    from rollbook.infrastructure.files.settings import doubts_about

    try:
        listed = workspace.app.session_list(workspace.access())
    except NoSession:
        listed = SessionList((), workspace.app.book_label)
    return replace(listed, warnings=doubts_about(listed.book or ""))


command = Declared("sessions", "List the sessions, campaign by campaign.", "sessions", _run)
