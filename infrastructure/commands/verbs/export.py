"""`export`."""

from typing import Any

from rollbook.infrastructure.application import exporting
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.results import Exported


def run_export(workspace: Workspace, output: str | None, **options: Any) -> Exported:
    return exporting.export(workspace.app.sessions, workspace.access(), output, **options)
