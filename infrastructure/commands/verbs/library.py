"""`library` and `run`."""

from collections.abc import Sequence

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Misuse, Refusal
from rollbook.domain.syntax.cells import Loader
from rollbook.domain.table.prepared import Encounter
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.files.sources import Files
from rollbook.infrastructure.results import Recorded, Shelved


def run_library(
    workspace: Workspace, files: Files, words: Sequence[str], kind: str | None, encoding: str | None
) -> Shelved:
    workspace.check_writable()
    app, verb, name = workspace.app, "".join(words[:1]).lower(), " ".join(words[1:])
    if (verb in ("add", "show", "remove") and not name) or (verb != "add" and (kind or encoding)):
        raise Misuse(tr("Type library WORDS, library add FILE, library show NAME or library remove NAME."))
    if verb == "add":
        from rollbook.infrastructure.application.preparing import add

        return add(app, workspace.current(), files, name, kind and kind.lower(), encoding)
    shelf = app.librarian.shelf()
    if verb == "show":
        return Shelved("shown", tuple(shelf.meant(name)), secret=True)
    if verb != "remove":
        return Shelved("found", tuple(shelf.search(" ".join(words))), secret=True)
    if not (items := shelf.named(name)):
        raise Refusal(
            tr(
                "{word} only begins {stat}. To change it, type {stat} in full.",
                word=name,
                stat=shelf.meant(name)[0].name,
            )
        )
    app.librarian.remove(items)
    return Shelved("removed", tuple(items), secret=True)


def run_run(workspace: Workspace, name: Sequence[str]) -> Recorded:
    workspace.check_writable()
    app, access = workspace.app, workspace.access()
    if doubt := workspace.doubt:
        raise Refusal(doubt)
    encounter = app.librarian.shelf().find(Encounter, " ".join(name))
    return app.submit(access, encounter, load=Loader(library=app.librarian.shelf))
