"""`verify`."""

from collections.abc import Sequence

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Misuse
from rollbook.infrastructure.application import verifying
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.results import Audited


def run_verify(
    workspace: Workspace, file: str | None, receipts: Sequence[str], campaign: bool, record: bool
) -> Audited:
    sessions = workspace.app.sessions
    if file is None:
        access = workspace.access()
        accesses = sessions.campaign(access) if campaign else [access]
    elif workspace.options.session or workspace.options.export != workspace.usual.export:
        raise Misuse(
            tr("verify FILE takes no --session or --from. Type: verify --from {file} --session NAME", file=file)
        )
    else:
        export = workspace.app.open_export(file)
        accesses = [Access(listing, export, workspace.actor) for listing in export.listings]
    return verifying.verify(sessions, accesses, receipts, as_campaign=campaign, record_alone=record)
