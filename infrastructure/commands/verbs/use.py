"""`use`."""

from typing import TYPE_CHECKING

import click

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.infrastructure.commands.declaring import Declared

if TYPE_CHECKING:
    from rollbook.infrastructure.application.results import Result
    from rollbook.infrastructure.commands.workspace import Workspace


def _run(workspace: "Workspace", name: str) -> "Result":
    from rollbook.domain.kernel.value import replace
    from rollbook.infrastructure.application.access import Access

    listing = workspace.app.find(name, workspace.export)
    if workspace.options.export != workspace.usual.export:
        raise Refusal(tr("--from lasts for one line, so it cannot choose a session. Add --session NAME to each line."))
    return replace(workspace.app.summary(Access(listing, workspace.export)), warnings=workspace.choose(listing))


command = Declared("use", "Choose the current session.", "use crypt", _run, click.Argument(["name"]))
