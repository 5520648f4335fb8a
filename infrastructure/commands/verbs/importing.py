"""`import`."""

from collections.abc import Sequence

from msgspec.structs import replace

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.infrastructure.application.importing import import_export
from rollbook.infrastructure.application.other_logs import import_log
from rollbook.infrastructure.chats.logs import log_in
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.results import Imported


def run_import(workspace: Workspace, file: str, joins: Sequence[str], secret: bool, encoding: str | None) -> Imported:
    workspace.check_writable()
    doubts: list[str] = []
    if log := log_in(file, encoding, doubts.append):
        imported = import_log(workspace.app.sessions, log, joins, secret=secret)
    elif joins or secret or encoding:
        raise Refusal(tr("--as, --secret and --encoding are for a log of Foundry VTT or Roll20, which that is not."))
    else:
        imported = import_export(workspace.app.sessions, workspace.app.open_export(file))
    if any(each.added for each in imported.sessions):
        doubts += workspace.choose(imported.sessions[-1].listing)
    return replace(imported, warnings=(*imported.warnings, *doubts))
