"""`import`."""

from rollbook.domain.kernel.value import replace
from rollbook.infrastructure.application.importing import import_export
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.results import Imported


def run_import(workspace: Workspace, file: str) -> Imported:
    workspace.check_writable()
    imported = import_export(workspace.app.sessions, workspace.app.open_export(file))
    if not any(each.added for each in imported.sessions):
        return imported
    return replace(imported, warnings=(*imported.warnings, *workspace.choose(imported.sessions[-1].listing)))
