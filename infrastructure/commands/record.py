"""The commands that write an entry. The domain reads their words."""

from collections.abc import Callable
from functools import partial

from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.language.new import read_new
from rollbook.domain.syntax.line import Line
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.files.settings import doubts_about
from rollbook.infrastructure.files.sources import Files
from rollbook.infrastructure.results import NeedsConfirmation, Recorded

Confirm = Callable[[NeedsConfirmation], bool]


def new(workspace: Workspace, line: Line, files: Files) -> Recorded:
    """The session's language is the line's, else that of the evening before, else the one given for every line."""
    workspace.check_writable()
    asked = read_new(workspace.app.games, line, workspace.options.lang)
    carried = workspace.language_of(workspace.app.find(asked.after)) if asked.after else None
    if workspace.opened_in and not (asked.language or carried):
        asked = read_new(workspace.app.games, line, workspace.opened_in)
    workspace.speak_for(asked.language or carried)
    recorded = workspace.app.start(asked, files)
    doubts = (*workspace.choose(recorded.session), *doubts_about(workspace.app.book_label))
    return replace(recorded, warnings=(*recorded.warnings, *doubts))


def record(workspace: Workspace, line: Line, files: Files, confirm: Confirm | None) -> Recorded:
    workspace.check_writable()
    submit = partial(workspace.app.submit, workspace.access(), line, load=workspace.loader(files))
    if doubt := workspace.doubt:
        raise Refusal(doubt)
    try:
        return submit(ask_first=confirm is not None and all(word.text != "--yes" for word in line.words))
    except NeedsConfirmation as question:
        if question.reason == "rejudge":
            from rollbook.infrastructure.present.json.entries import change_fields

            question.fields["changes"] = list(map(change_fields, question.changes))
            raise
        if not (confirm and confirm(question)):
            raise
        return submit(expected_entry=question.last)
