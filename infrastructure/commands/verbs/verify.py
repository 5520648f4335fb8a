"""`verify`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from rollbook.infrastructure.commands.declaring import CAMPAIGN, FILE, Declared, flag, optional

if TYPE_CHECKING:
    from rollbook.infrastructure.application.results import Result
    from rollbook.infrastructure.commands.workspace import Workspace


def _run(workspace: "Workspace", file: str | None, receipts: Sequence[str], campaign: bool, record: bool) -> "Result":
    app = workspace.app
    if file:
        return app.verify_export(
            app.open_export(file), actor=workspace.actor, receipts=receipts, campaign=campaign, record=record
        )
    return app.verify(workspace.access(), receipts=receipts, campaign=campaign, record=record)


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
    flag("--record", "Of a page, audit the record inside it, and not what it shows."),
)
