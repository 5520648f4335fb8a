"""`backup` and `restore`."""

from rollbook.domain.kernel.value import replace
from rollbook.infrastructure.application.backups import back_up
from rollbook.infrastructure.application.restoring import restore
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.results import BackedUp, Restored


def run_backup(workspace: Workspace, file: str, force: bool) -> BackedUp:
    workspace.check_writable()
    return back_up(workspace.app.book, file, force)


def run_restore(workspace: Workspace, file: str, force: bool) -> Restored:
    workspace.check_writable()
    restored = restore(workspace.app, file, force)
    return replace(restored, warnings=(*restored.warnings, *workspace.choose_again()))
