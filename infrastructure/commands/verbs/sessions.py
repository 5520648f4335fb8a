"""`sessions` and `use`."""

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.campaigns import campaign_rows
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.files.settings import doubts_about
from rollbook.infrastructure.results import SessionList, Summary


def run_sessions(workspace: Workspace) -> SessionList:
    current = workspace.current()
    book = None if workspace.export else workspace.app.book_label
    rows = campaign_rows(workspace.app.sessions, current) if current else ()
    return SessionList(rows, book, warnings=doubts_about(book or ""))


def run_use(workspace: Workspace, name: str) -> Summary:
    listing = workspace.app.find(name, workspace.export)
    if workspace.options.export != workspace.usual.export:
        raise Refusal(tr("--from lasts for one line, so it cannot choose a session. Add --session NAME to each line."))
    return replace(workspace.app.summary(Access(listing, workspace.export)), warnings=workspace.choose(listing))
