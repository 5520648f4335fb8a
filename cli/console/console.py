"""The console's loop: the same lines as the shell, with a bar, completion and questions."""

import asyncio
from collections import deque
from contextlib import suppress
from functools import partial

from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.formatted_text import StyleAndTextTuples

from rollbook.cli import terminal
from rollbook.cli.asking import confirm
from rollbook.cli.console.bar import bar
from rollbook.cli.console.completion import LineCompleter
from rollbook.cli.console.first_evening import set_the_table
from rollbook.cli.console.history import DiscreetHistory
from rollbook.cli.console.prompts import prompts
from rollbook.cli.scripts import lines_of
from rollbook.cli.showing import show, watched
from rollbook.cli.stepping import walk
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import InternalError, MissingFace, Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.syntax.line import is_blank, with_faces
from rollbook.domain.syntax.usage import LEAVING, OTHER_VERBS, QUESTIONS
from rollbook.infrastructure.application import looking
from rollbook.infrastructure.commands.interpreter import run_line
from rollbook.infrastructure.commands.shorthand import amendment_to_edit, spelt_out
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.files import settings
from rollbook.infrastructure.locales import in_language
from rollbook.infrastructure.results import NeedsConfirmation, Overview, Recorded

PROMPT = "> "
POLL = 0.5


class Console:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.history = DiscreetHistory(settings.state_folder() / "history")
        self.lines, self.questions = prompts(LineCompleter(workspace), menu_rows=5, history=self.history)
        workspace.walk = walk
        self.overview: Overview | None = None
        self.to_fix = ""

    def run(self) -> None:
        with self.workspace.speaking(), suppress(EOFError):
            self.greet()
            while True:
                try:
                    if not self.take_turn():
                        return
                except KeyboardInterrupt:
                    self.to_fix = ""

    def greet(self) -> None:
        if self.workspace.current() is None:
            with suppress(KeyboardInterrupt):
                set_the_table(self.workspace.app.games, self.questions, self.attempt)
            self.to_fix = ""
        self.news()
        if now := self.overview:
            where = tr("{session}: {game}, at entry {entry}.", session=now.session.name, game=now.title, entry=now.last)
            terminal.say([" ".join([where, tr("It has ended; new starts another.")]) if now.ended else where])
        terminal.say([tr("Tab completes, help lists the commands, and Ctrl-D leaves.")])

    def run_on(self, typed: str, left_to_fix: str) -> str | None:
        """The command that a GM who did not see the refusal typed straight onto the refused line's last word."""
        added = typed.removeprefix(left_to_fix)
        if added == typed or left_to_fix[-1].isspace():
            return None
        verbs, first = (*self.workspace.app.games.usages, *QUESTIONS, *OTHER_VERBS), added.partition(" ")[0]
        completes_a_verb = fold(left_to_fix.split()[-1] + first) in verbs
        return added if fold(first) in verbs and not completes_a_verb else None

    def take_turn(self) -> bool:
        terminal.say(self.news())
        default, self.to_fix = self.to_fix, ""
        mend = tr("Mend this line, or drop it with Ctrl-C.")
        hint: StyleAndTextTuples = [("italic", f" {mend}\n")] if default else []
        typed = self.lines.prompt(
            lambda: hint + bar(self.overview) + [("bold", PROMPT)], default=default, pre_run=self.start_watching
        )
        if alone := self.run_on(typed, default):
            terminal.complain(tr("That ran on from the refused line, so nothing was run. Enter runs it alone."))
            self.to_fix = alone
            return True
        waiting = deque(line for line in lines_of(typed) if not is_blank(line))
        while waiting:
            terminal.say([*self.news(), PROMPT + waiting[0]])
            if waiting[0].strip().lower() in LEAVING:
                return False
            if not self.attempt(waiting.popleft()):
                self.to_fix = "\n".join([self.to_fix, *waiting])
                break
        return True

    def attempt(self, line: str) -> bool:
        """Run a line, asking for any face that it lacks. A refused one is left there to fix."""
        line, unanswered = spelt_out(line), None
        while True:
            try:
                with watched():
                    if amendment := amendment_to_edit(self.workspace, line):
                        self.to_fix = amendment
                        return False
                    result = run_line(self.workspace, line, confirm=partial(confirm, ask=self.questions.prompt))
                    json, language = self.workspace.options.json, self.workspace.voice.code
                    if isinstance(result, Recorded):
                        terminal.say(self.news(before=result))
                    with in_language(language):  # The news has put the line's own options behind it.
                        show(result, json=json)
            except MissingFace as missing:
                if answer := self.questions.prompt(f"{terminal.safe(missing.wanted)}? ").strip():
                    unanswered, line = line, with_faces(line, answer, new_side=missing.new_side)
                    continue
            except NeedsConfirmation as question:
                terminal.show_failure(question, self.workspace.options.json)
                if question.reason == "rejudge" and " #" not in line:
                    line += " --rejudge"
            except (Refusal, InternalError) as failure:
                terminal.show_failure(failure, self.workspace.options.json)
                if unanswered:
                    line, unanswered = unanswered, None  # A mistyped face is asked for again.
                    continue
            else:
                if not (isinstance(result, Recorded) and any(one.entry.logged.seal for one in result.each or [result])):
                    self.history.keep(line)
                return True
            self.to_fix = line
            return False

    def news(self, before: Recorded | None = None) -> list[str]:
        """Catch up, and tell what another terminal has recorded. `before` is what this console has recorded."""
        self.workspace.begin()
        try:
            with watched():
                access, seen = self.workspace.access(), self.overview
                after = seen.last if seen and seen.session == access.listing else None
                self.overview = looking.overview(self.workspace.app, access, after=after)
        except (Refusal, InternalError):
            return []
        own = [one.number for one in before.each or [before]] if before and before.session == access.listing else []
        news = [told for told in self.overview.news if told.number not in own]
        return [tr("{entry}  (from elsewhere)", entry=told.numbered) for told in news]

    def start_watching(self) -> None:
        async def watch() -> None:
            while True:
                await asyncio.sleep(POLL)
                if lines := self.news():
                    await run_in_terminal(lambda: terminal.say(lines))

        self.lines.app.create_background_task(watch())
