"""Running what a page orders: once, on the session that it shows, and after any question that is due."""

import re
import tempfile
from collections import OrderedDict
from pathlib import Path

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.language.forms import line_from
from rollbook.domain.language.line import split
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.results import (
    Audited,
    Explanation,
    NeedsConfirmation,
    NeedsFaces,
    Recorded,
    Result,
    WhatIf,
)
from rollbook.infrastructure.present.html.rendering import part
from rollbook.infrastructure.web.screen import SITE
from rollbook.infrastructure.web.screen.interpreter import Interpreter
from rollbook.infrastructure.web.screen.messages import Answer, Order
from rollbook.infrastructure.web.screen.order_lines import as_ordered, faces_so_far, in_secret, with_option

_REMEMBERED = 500
_FOR_GOOD = ("reveal", "unseat", "cut", "dispute")
"""What cannot be undone, besides `end`, which the application asks about itself."""
_ELSEWHERE = re.compile(r"(?:--|—)(?:session|players)\b", re.IGNORECASE)
"""In a line whose entries are not those that the page can open."""
_BARE_AMEND = re.compile(r"\s*amend\s+#?([0-9]{1,9})\s*", re.IGNORECASE)


class Runner:
    def __init__(self, interpreter: Interpreter) -> None:
        self._interpreter = interpreter
        self._done: OrderedDict[str, Answer] = OrderedDict()

    def answer(self, order: Order) -> Answer:
        """An order that was carried out is answered again from memory. A restart changes the token, and so ends it."""
        if order.id in self._done:
            return self._done[order.id]
        line = order.line
        try:
            line = as_ordered(self._interpreter.spelt_out(line_from(order.line, order.blanks)), order)
            if order.secret and (access := self._interpreter.current()):
                line = in_secret(line, self._interpreter.app.games[access.listing.system])
            answer = self._run(order, line)
        except Refusal as refusal:
            return Answer("refused", line, _html("refusal", str(refusal)))
        if answer.kind == "done":
            self._done[order.id] = answer
            if len(self._done) > _REMEMBERED:
                self._done.popitem(last=False)
        return answer

    def _run(self, order: Order, line: str) -> Answer:
        access = self._interpreter.current()
        if order.session != (access.listing.id if access else ""):
            raise Refusal(tr("Another window has opened another evening, so nothing was written. Look, and try again."))
        if access and (first := self._before_running(order, line, access)):
            return first
        if order.line == "import" and order.uploads:
            return self._done_with(line, self._imported(order.uploads[0].name, order.uploads[0].content))
        match outcome := self._interpreter.run(line, {each.name: each.content for each in order.uploads}, order.agreed):
            case NeedsFaces():
                return Answer(
                    "faces", line, _html("keypad", outcome, line, faces_so_far(line)), new_side=outcome.new_side
                )
            case NeedsConfirmation():
                again = with_option(line, "--rejudge") if outcome.reason == "rejudge" else line
                return Answer("question", again, _html("question", outcome, again), last=outcome.last)
        return self._done_with(line, outcome)

    def _before_running(self, order: Order, typed: str, access: Access) -> Answer | None:
        app, line = self._interpreter.app, split(typed)
        if found := _BARE_AMEND.fullmatch(typed):
            old = app.line_to_amend(access, int(found[1])).replace(" --rejudge", "")
            return Answer("restate", f"amend {found[1]} {old}")
        words = [word.text for word in line.words]
        if line.verb not in (*_FOR_GOOD, "undo", "redo") or "--help" in words:
            return None
        last = app.overview(access).last
        if line.verb in _FOR_GOOD:
            if order.agreed is None and "--yes" not in words and (line.verb, words) != ("reveal", ["all"]):
                return Answer("question", typed, _html("for_good", line.verb, typed), last=last)
        elif all(word.startswith("--") for word in words) and last != (order.agreed or order.seen):
            raise Refusal(
                tr("Entry {entry} has only just arrived, so nothing was changed. Look, and try again.", entry=last)
            )
        return None

    def _imported(self, name: str, content: bytes) -> Result:
        app = self._interpreter.app
        with tempfile.TemporaryDirectory(prefix="rollbook-") as folder:
            path = Path(folder, "upload")
            path.write_bytes(content)
            try:
                imported = app.import_export(app.open_export(str(path)))
            except Refusal as refusal:
                raise Refusal(str(refusal).replace(str(path), name)) from None
        self._interpreter.choose(imported.sessions[-1].listing)
        return imported

    def _done_with(self, line: str, result: Result) -> Answer:
        is_elsewhere = _ELSEWHERE.search(line) is not None
        match result:
            case Recorded():
                entries = [each.entry.logged for each in result.each or [result]]
                opens = entries[-1].subject if result.evidence and not is_elsewhere else None
                discreet = any(entry.seal for entry in entries) or "--seed" in line
                return Answer("done", line, _html("recorded", result), entry=opens, discreet=discreet)
            case WhatIf():
                asked = split(line)
                about = int(asked.words[0].text.lstrip("#")) if asked.restated else None
                return Answer("shown", line, _html("whatif", result, about))
            case Explanation() if not is_elsewhere:
                return Answer("shown", line, entry=result.entry.number)
        lines = list(self._interpreter.as_lines(result))
        if isinstance(result, Audited):
            return Answer("shown", line, _html("audit", result, lines))
        return Answer("shown", line, _html("printed", result, lines))


def _html(macro: str, *arguments: object) -> str:
    return str(part(macro, *arguments, template="answers.html", site=SITE))
