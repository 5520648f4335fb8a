"""`join` at a terminal: a prompt, with entries and calls arriving above it."""

import asyncio
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import suppress

from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples

from rollbook.cli import terminal
from rollbook.cli.console.bar import bar
from rollbook.cli.console.prompts import prompts
from rollbook.cli.scripts import lines_of
from rollbook.cli.seat.looks import LOOKING
from rollbook.cli.seat.showing import greeting, notice_lines, show_reply, verdict
from rollbook.cli.seat.visit import Visit
from rollbook.cli.showing import watched
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import InternalError, MissingFace, Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.syntax.line import is_blank, quote, with_faces
from rollbook.domain.syntax.usage import LEAVING
from rollbook.infrastructure.commands.shorthand import spelt_out
from rollbook.infrastructure.joining.looking import next_words, seats_usages
from rollbook.infrastructure.joining.notices import Notice
from rollbook.infrastructure.joining.sending import NotRecorded

_POLL = 0.05
_MOST_CALLS = 3


class _Words(Completer):
    def __init__(self, visit: Visit) -> None:
        self._visit = visit

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        before, _, word = document.text_before_cursor.rpartition(" ")
        for choice in dict.fromkeys(self._choices(fold(before).strip())):
            if fold(choice).startswith(fold(word)):
                yield Completion(quote(choice) + ("" if choice.endswith("=") else " "), -len(word), display=choice)

    def _choices(self, before: str) -> list[str]:
        visit = self._visit
        if not visit.lock.acquire(timeout=0.2):
            return []
        try:
            playing = [usage.verb for usage in seats_usages(visit.watcher)]
            if before in ("", "help"):
                return [*(playing if visit.watcher.who else ()), *LOOKING, "save", "quit"]
            return playing if before == "odds" else next_words(visit.watcher, before)
        except Refusal:
            return []
        finally:
            visit.lock.release()


class Prompt:
    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self.lines, self.questions = prompts(_Words(visit), menu_rows=4)
        self._waiting: deque[str] = deque()
        self._to_fix = ""

    def run(self) -> None:
        self.visit.begin(self._tell)
        terminal.say([*greeting(self.visit), tr("Tab completes, help lists the commands, and Ctrl-D leaves.")])
        self.visit.follow()
        with suppress(EOFError):
            while True:
                try:
                    if not self._take_turn():
                        break
                except KeyboardInterrupt:
                    self._to_fix = ""
        self._flush()
        terminal.say([verdict(self.visit)])

    @property
    def _sign(self) -> str:
        return f"{terminal.safe(self.visit.standing.name or '')}> "

    def _take_turn(self) -> bool:
        self._flush()
        default, self._to_fix = self._to_fix, ""
        typed = self.lines.prompt(lambda: self._heading(bool(default)), default=default, pre_run=self._start_watching)
        for line in (each for each in lines_of(typed) if not is_blank(each)):
            self._flush()
            terminal.say([self._sign + line])
            if line.strip().lower() in LEAVING:
                return False
            if not self._attempt(spelt_out(line)):
                break
        return True

    def _heading(self, is_mending: bool) -> StyleAndTextTuples:
        standing = self.visit.standing
        rows = [
            tr("Waiting for you: {roll}. To roll: answer {entry}", roll=call.roll, entry=call.entry)
            for call in standing.calls[:_MOST_CALLS]
        ]
        if self.visit.trouble:
            rows.append(tr("The table is out of reach. Still trying."))
        hint: StyleAndTextTuples = (
            [("italic", f" {tr('Mend this line, or drop it with Ctrl-C.')}\n")] if is_mending else []
        )
        return [
            *hint,
            *bar(standing.overview),
            *(("bold", f" {terminal.safe(row)}\n") for row in rows),
            ("bold", self._sign),
        ]

    def _attempt(self, line: str) -> bool:
        """Run a line, asking for any face that it lacks. A refused one is left to mend, unless it was sent."""
        visit, unanswered = self.visit, None
        while True:
            try:
                with visit.lock, watched():
                    try:
                        show_reply(visit.run(line), json=visit.json)
                    except KeyboardInterrupt:
                        visit.recover()
                        raise
                    finally:
                        visit.after_reply()
                return True
            except MissingFace as missing:
                if answer := self.questions.prompt(f"{terminal.safe(missing.wanted)}? ").strip():
                    unanswered, line = line, with_faces(line, answer, new_side=missing.new_side)
                    continue
            except (Refusal, InternalError) as failure:
                terminal.show_failure(failure, visit.json)
                if isinstance(failure, NotRecorded):
                    return False
                if unanswered:
                    line, unanswered = unanswered, None  # A mistyped face is asked for again.
                    continue
            self._to_fix = line
            return False

    def _tell(self, notice: Notice) -> None:
        self._waiting.extend(notice_lines(notice))
        if threading.current_thread() is threading.main_thread():
            self._flush()

    def _flush(self) -> None:
        while self._waiting:
            terminal.say([self._waiting.popleft()])

    def _start_watching(self) -> None:
        async def watch() -> None:
            shown = self.visit.standing, self.visit.trouble
            while True:
                await asyncio.sleep(_POLL)
                if self._waiting:
                    await run_in_terminal(self._flush)
                if shown != (now := (self.visit.standing, self.visit.trouble)):
                    shown = now
                    self.lines.app.invalidate()

        self.lines.app.create_background_task(watch())
