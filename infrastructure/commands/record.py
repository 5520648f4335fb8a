"""The commands that write an entry. The domain reads their words."""

from collections.abc import Sequence
from functools import partial

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.language.line import Line
from rollbook.domain.language.new import read_new
from rollbook.infrastructure.application.results import ChangeView, NeedsConfirmation, NeedsFaces, Recorded
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.files.settings import doubts_about

MOST_LISTED = 12


class FaceWanted(Refusal):
    """The line lacks a face. A console asks for it, and runs the line again."""

    def __init__(self, needs: NeedsFaces) -> None:
        super().__init__(needs.message)
        self.needs = needs


class RejudgeWanted(Refusal):
    """The line would change later results. A console offers it again with `--rejudge`."""

    def __init__(self, changes: Sequence[ChangeView]) -> None:
        from rollbook.infrastructure.present.json.entries import change_fields

        texts = [change.text for change in changes[:MOST_LISTED]]
        if len(changes) > MOST_LISTED:
            texts.append(tr("and {count} more", count=len(changes) - MOST_LISTED))
        super().__init__(
            tr("That would change later results: {changes}. To go ahead, add --rejudge.", changes="; ".join(texts)),
            changes=list(map(change_fields, changes)),
        )
        self.changes = changes


def new(workspace: Workspace, line: Line) -> Recorded:
    """The session's language is the line's, else that of the evening before, else the one given for every line."""
    workspace.check_writable()
    asked = read_new(workspace.app.games, line, workspace.options.lang)
    carried = workspace.language_of(workspace.app.find(asked.after)) if asked.after else None
    if workspace.opened_in and not (asked.language or carried):
        asked = read_new(workspace.app.games, line, workspace.opened_in)
    workspace.speak_for(asked.language or carried)
    recorded = workspace.app.start(replace(asked, game=asked.game and workspace.path(asked.game)), workspace.read_game)
    doubts = (*workspace.choose(recorded.session), *doubts_about(workspace.app.book_label))
    return replace(recorded, warnings=(*recorded.warnings, *doubts))


def record(workspace: Workspace, line: Line) -> Recorded:
    workspace.check_writable()
    access, terminal = workspace.access(), workspace.terminal
    if doubt := workspace.doubt:
        raise Refusal(doubt)
    submit = partial(workspace.app.submit, access, line, load=workspace.load)
    outcome = submit(ask_first=terminal is not None and all(word.text != "--yes" for word in line.words))
    if terminal and isinstance(outcome, NeedsConfirmation) and outcome.reason != "rejudge":
        if not terminal.confirm(outcome, access.listing.name):
            raise Refusal(tr("Left as it was. Nothing was written."))
        outcome = submit(expected_entry=outcome.last)
    match outcome:
        case NeedsFaces():
            raise FaceWanted(outcome)
        case NeedsConfirmation():
            raise RejudgeWanted(outcome.changes)
    return outcome
