"""The command language, as the screen uses it. Questions go back to the page, and files come only from it."""

import re
from collections.abc import Iterable, Mapping

from rollbook.cli.console.shorthand import spelt_out
from rollbook.domain.games.usage import LEAVING
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.language.line import quote, split
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.results import NeedsConfirmation, NeedsFaces, Replayed, Result
from rollbook.infrastructure.application.service import Rollbook
from rollbook.infrastructure.commands.completion import complete
from rollbook.infrastructure.commands.confined import ConfinedWorkspace, advise_on
from rollbook.infrastructure.commands.interpreter import run_line
from rollbook.infrastructure.commands.record import FaceWanted, RejudgeWanted
from rollbook.infrastructure.commands.voice import language_of_environment
from rollbook.infrastructure.commands.workspace import NoSession
from rollbook.infrastructure.logformat.listings import Listing
from rollbook.infrastructure.present.text.lines import as_lines

_PROGRAM_NAMES = re.compile(r"\s*(?:rollbook\s+)*", re.IGNORECASE)


class _Unanswered(Refusal):
    def __init__(self, question: NeedsConfirmation) -> None:
        super().__init__(question.reason)
        self.question = question


class _Page:
    """Stands where a terminal would. It has one answer ready, to the question that it was last asked."""

    def __init__(self, agreed: int | None) -> None:
        self._agreed = agreed

    def confirm(self, question: NeedsConfirmation, session: str) -> bool:
        if question.last != self._agreed:
            raise _Unanswered(question)
        return True

    def walk(self, replayed: Replayed) -> None:
        raise Refusal(tr("replay --step needs a terminal. Without one: replay --to N"))


class LineInterpreter:
    def __init__(self, workspace: ConfinedWorkspace) -> None:
        self._workspace = workspace
        self.language = workspace.opened_in or language_of_environment()

    @property
    def app(self) -> Rollbook:
        return self._workspace.app

    def current(self) -> Access | None:
        self._workspace.begin()
        try:
            return self._workspace.access()
        except NoSession:
            return None

    def choose(self, listing: Listing) -> None:
        self._workspace.choose(listing)

    def spelt_out(self, line: str) -> str:
        return spelt_out(_PROGRAM_NAMES.sub("", line, count=1))

    def run(
        self, line: str, uploads: Mapping[str, bytes], agreed: int | None
    ) -> Result | NeedsFaces | NeedsConfirmation:
        workspace, line = self._workspace, self.spelt_out(line)
        advise_on(words := split(line))
        if words.verb in LEAVING:
            raise Refusal(tr("All is saved as you go. To leave, close this page and the window that started it."))
        workspace.terminal = _Page(agreed)
        try:
            with workspace.given(uploads):
                return run_line(workspace, line)
        except FaceWanted as wanted:
            return wanted.needs
        except RejudgeWanted as wanted:
            return NeedsConfirmation("rejudge", self.app.overview(workspace.access()).last, tuple(wanted.changes))
        except _Unanswered as unanswered:
            return unanswered.question

    def complete(self, text: str) -> tuple[str, list[str]]:
        self._workspace.begin()
        word, choices = complete(self._workspace, spelt_out(text) if " " in text else text)
        return word, [quote(choice) + ("" if choice.endswith("=") else " ") for choice in choices]

    def as_lines(self, result: Result) -> Iterable[str]:
        return as_lines(result)
