"""Running what a page orders: once, on the session that it shows, and after any question that is due."""

import re
from collections import OrderedDict

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import MissingFace, NeedsDraw, Refusal
from rollbook.domain.language.forms import line_from
from rollbook.domain.protocol.buttons import Button
from rollbook.domain.syntax.line import split
from rollbook.domain.syntax.usage import LEAVING, OTHER_VERBS, QUESTIONS
from rollbook.domain.views.advice import for_a_button
from rollbook.infrastructure.application import looking
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.commands.interpreter import run_line, without_program_name
from rollbook.infrastructure.commands.shorthand import amendment_to_edit, spelt_out
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.files.sources import Uploads
from rollbook.infrastructure.present.html.rendering import part
from rollbook.infrastructure.present.text.lines import as_lines
from rollbook.infrastructure.results import (
    Audited,
    Explanation,
    Imported,
    NeedsConfirmation,
    Posted,
    Recorded,
    Result,
    Shelved,
    WhatIf,
)
from rollbook.infrastructure.web.screen import SITE
from rollbook.infrastructure.web.screen.messages import Answer, Order
from rollbook.infrastructure.web.screen.order_lines import as_ordered, faces_so_far, in_secret, with_option

_REMEMBERED = 500
_FOR_GOOD = ("reveal", "unseat", "cut", "dispute")
"""What cannot be undone, besides `end`, which the application asks about itself."""
_ELSEWHERE = re.compile(r"(?:--|—)(?:session|players)\b|^\S+\s+(?:\"[^\"]*\"|\S+):[0-9]", re.IGNORECASE)
"""In a line whose entries are not those that the page can open."""


class Runner:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._done: OrderedDict[str, Answer] = OrderedDict()

    def answer(self, order: Order) -> Answer:
        """An order that was carried out is answered again from memory. A restart changes the token, and so ends it."""
        if order.id in self._done:
            return self._done[order.id]
        workspace, line = self._workspace, order.line
        try:
            line = as_ordered(spelt_out(without_program_name(line_from(order.line, order.blanks))), order)
            access = workspace.current()
            if order.session != (access.listing.id if access else ""):
                raise Refusal(
                    tr("Another window has opened another evening, so nothing was written. Look, and try again.")
                )
            if amendment := amendment_to_edit(workspace, line):
                return Answer("restate", amendment)
            if order.secret and access:
                line = in_secret(line, workspace.app.games[access.listing.system])
            if question := self._before_running(order, line, access):
                return question
            uploads = Uploads({each.name: each.content for each in order.uploads})
            result = run_line(workspace, line, uploads, lambda asked: asked.last == order.agreed)
            answer = self._done_with(line, result, [self._advised(order, each) for each in result.warnings])
        except MissingFace as missing:
            return Answer("faces", line, _html("keypad", missing, line, faces_so_far(line)), new_side=missing.new_side)
        except NeedsConfirmation as asked:
            again = with_option(line, "--rejudge") if asked.reason == "rejudge" else line
            return Answer("question", again, _html("question", asked, again), last=asked.last)
        except NeedsDraw:
            again = with_option(line, "--draw")
            return Answer("question", again, _html("drawing", again))
        except Refusal as refusal:
            return Answer("refused", line, _html("refusal", *self._advised(order, str(refusal))))
        if answer.kind == "done":
            self._done[order.id] = answer
            if len(self._done) > _REMEMBERED:
                self._done.popitem(last=False)
        return answer

    def _before_running(self, order: Order, typed: str, access: Access | None) -> Answer | None:
        line = split(typed)
        if line.verb in LEAVING:
            raise Refusal(tr("All is saved as you go. To leave, close this page and the window that started it."))
        words = [word.text for word in line.words]
        if access is None or line.verb not in (*_FOR_GOOD, "undo", "redo") or "--help" in words:
            return None
        last = looking.overview(self._workspace.app, access).last
        if line.verb in _FOR_GOOD:
            if order.agreed is None and "--yes" not in words and (line.verb, words) != ("reveal", ["all"]):
                return Answer("question", typed, _html("for_good", line.verb, typed), last=last)
        elif all(word.startswith("--") for word in words) and last != (order.agreed or order.seen):
            raise Refusal(
                tr("Entry {entry} has only just arrived, so nothing was changed. Look, and try again.", entry=last)
            )
        return None

    def _advised(self, order: Order, text: str) -> tuple[str, list[Button]]:
        if not order.pressed:
            return text, []
        return for_a_button(
            {*OTHER_VERBS, *QUESTIONS, *(verb for game in self._workspace.app.games for verb in game.usages)}, text
        )

    def _done_with(self, line: str, result: Result, warnings: list[tuple[str, list[Button]]]) -> Answer:
        is_elsewhere = _ELSEWHERE.search(line) is not None
        match result:
            case Recorded():
                entries = [each.entry.logged for each in result.each or [result]]
                opens = entries[-1].subject if result.evidence and not is_elsewhere else None
                discreet = any(entry.seal for entry in entries) or "--seed" in line
                return Answer("done", line, _html("recorded", result, warnings), entry=opens, discreet=discreet)
            case Shelved(how="added" | "removed"):
                return Answer("done", line, _html("printed", result, list(as_lines(result))), discreet=True)
            case Posted():
                return Answer("done", "post", _html("printed", result, list(as_lines(result))), discreet=True)
            case Imported():
                self._workspace.choose(result.sessions[-1].listing)
            case WhatIf():
                asked = split(line)
                about = int(asked.words[0].text.rpartition(":")[2].strip('#"')) if asked.restated else None
                return Answer("shown", line, _html("whatif", result, about))
            case Explanation() if not is_elsewhere:
                return Answer("shown", line, entry=result.entry.number)
        lines = list(as_lines(result))
        if isinstance(result, Audited):
            return Answer("shown", line, _html("audit", result, lines))
        return Answer("shown", line, _html("printed", result, lines))


def _html(macro: str, *arguments: object) -> str:
    return str(part(macro, *arguments, template="answers.html", site=SITE))
