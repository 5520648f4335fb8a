"""`verify`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from rollbook.infrastructure.commands.declaring import CAMPAIGN, FILE, Declared, optional

if TYPE_CHECKING:
    from rollbook.infrastructure.application.results import Result
    from rollbook.infrastructure.commands.workspace import Workspace


def _run(workspace: "Workspace", file: str | None, receipts: Sequence[str], campaign: bool) -> "Result":
    app = workspace.app
    if file:
        return app.verify_export(app.open_export(file), actor=workspace.actor, receipts=receipts, campaign=campaign)
    return app.verify(workspace.access(), receipts=receipts, campaign=campaign)


command = Declared(
    "verify",
    "Audit the session, or an export with no database.",
    "verify night.jsonl --receipt 42-GEJ5-0MMQ-GCHR-RQME",
    _run,
    optional("file", FILE),
    click.Option(
        ["--receipt", "receipts"],
        metavar="RECEIPT|FILE",
        multiple=True,
        help="A receipt, or a file of pasted chat. Repeatable.",
    ),
    CAMPAIGN,
)
