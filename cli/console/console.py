"""The console's loop: the same lines as the shell, with a bar, completion and questions."""

import asyncio
import os
import re
from collections import deque
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.output import ColorDepth

from rollbook.cli import group, terminal
from rollbook.cli.console.completion import TableCompleter
from rollbook.cli.console.history import DiscreetHistory
from rollbook.cli.desk import Desk, NoSession
from rollbook.cli.language import run_line
from rollbook.cli.running import guarded
from rollbook.cli.scripts import LEAVING, lines_of
from rollbook.domain.games.shipped import SHIPPED_USAGES, shipped_games, tmp_usages
from rollbook.domain.language.line import is_blank, with_faces
from rollbook.domain.log.corrections import amendable
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.refusal import MissingFace, Refusal
from rollbook.domain.spelling import fold, match
from rollbook.domain.views.sheets import glances
from rollbook.domain.views.story import Teller
from rollbook.infrastructure.files import settings
from rollbook.infrastructure.logformat.receipts import receipt_of

PROMPT = "> "
POLL = 0.5
_BARE_AMEND = re.compile(r"\s*amend\s+#?([0-9]{1,9})\s*", re.IGNORECASE)
_MOST_BAR_LINES = 4


def _meant(typed: str, left_to_fix: str) -> str:
    """A GM who did not see the refusal types the next line straight onto the end of the old one."""
    added = typed.removeprefix(left_to_fix)
    verb = fold(added.partition(" ")[0])
    return added if verb in tmp_usages() or verb in group.EXAMPLES else typed


class Console:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        desk.confirm = self.confirm
        self.history = DiscreetHistory(settings.state_folder() / "history")
        depth = ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else None
        self.lines: PromptSession[str] = PromptSession(
            history=self.history,
            completer=TableCompleter(lambda: self.ledger, self.session_names),
            complete_while_typing=False,
            reserve_space_for_menu=5,
            erase_when_done=True,
            color_depth=depth,
        )
        self.questions: PromptSession[str] = PromptSession(color_depth=depth, reserve_space_for_menu=0)
        for session in (self.lines, self.questions):
            # The bar is part of the prompt, so nothing needs the terminal to report its cursor.
            session.output.enable_cpr = False  # type: ignore[attr-defined]
        self.ledger: Ledger | None = None
        self.name = ""
        self.shown = 0
        self.to_fix = ""

    def run(self) -> None:
        with suppress(EOFError):
            self.greet()
            while True:
                try:
                    if not self.take_turn():
                        return
                except KeyboardInterrupt:
                    self.to_fix = ""

    def greet(self) -> None:
        try:
            self.desk.listing()
        except NoSession:
            with suppress(KeyboardInterrupt):
                self.set_the_table()
        self.news()
        if self.ledger:
            ended = " It has ended; new starts another." * self.ledger.table.ended
            terminal.say([f"{self.name}: {self.ledger.game.title}, at entry {self.ledger.last}.{ended}"])
        terminal.say(["Tab completes, help lists the commands, and Ctrl-D leaves."])

    def set_the_table(self) -> None:
        systems = {name: name for name in (*SHIPPED_USAGES, "dice")}
        system = None
        while system is None:
            answer = self.questions.prompt(
                f"Which game ({', '.join(systems)})? ", completer=WordCompleter(list(systems))
            )
            system = match(answer.strip().lower().removeprefix("jaun "), systems)
        self.questions.completer = None
        if not self.attempt(f"new --system {system}"):
            return
        stat = next(iter(shipped_games().get(system).language.stats), "climb")
        terminal.say([f"Name the players' characters, with any stats, like this: Ana {stat}=2, Bo"])
        waiting = deque(self.questions.prompt("Names? ").split(","))
        while waiting:
            if (names := waiting.popleft().strip()) and not self.attempt(f"add {names}"):
                waiting = deque(self.questions.prompt("Names? ", default=",".join([names, *waiting])).split(","))
        self.to_fix = ""

    def take_turn(self) -> bool:
        terminal.say(self.news())
        default, self.to_fix = self.to_fix, ""
        hint: StyleAndTextTuples = [("italic", " Mend this line, or drop it with Ctrl-C.\n")] if default else []
        typed = self.lines.prompt(lambda: hint + self.bar(), default=default, pre_run=self.start_watching)
        waiting = deque(line for line in lines_of(_meant(typed, default)) if not is_blank(line))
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
        unanswered = None
        while True:
            try:
                with guarded():
                    if (old := self.old_line(line)) is not None:
                        self.to_fix = old
                        return False
                    reply = run_line(self.desk, line)
                    self.mark_shown(reply.entry)
                    terminal.show(reply, self.desk.options.json)
            except MissingFace as missing:
                if answer := self.questions.prompt(f"{terminal.safe(missing.wanted)}? ").strip():
                    unanswered, line = line, with_faces(line, answer, new_side=missing.new_side)
                    continue
            except Refusal as refusal:
                terminal.show_refusal(refusal, self.desk.options.json)
                if "changes" in refusal.fields and " #" not in line:
                    line += " --rejudge"
                elif unanswered and "changes" not in refusal.fields:
                    line, unanswered = unanswered, None  # A mistyped face is asked for again.
                    continue
            else:
                if not reply.sealed:
                    self.history.keep(line)
                return True
            self.to_fix = line
            return False

    def old_line(self, line: str) -> str | None:
        found = _BARE_AMEND.fullmatch(line)
        if not (found and self.ledger):
            return None
        old = self.ledger.said(amendable(self.ledger, int(found[1])).number).line
        return f"amend {found[1]} {old.replace(' --rejudge', '')}"

    def confirm(self, question: str) -> bool:
        return terminal.confirm(question, self.questions.prompt)

    def mark_shown(self, entry: int | None) -> None:
        """Entries that slipped in from elsewhere just before this one are shown first."""
        if entry and self.ledger and entry == self.ledger.last:
            terminal.say(self.told_up_to(entry - 1))
            self.shown = entry

    def news(self) -> list[str]:
        """Catch up, and tell what another terminal has recorded."""
        self.desk.begin()
        try:
            with guarded():
                evening = self.desk.evenings()[0]
                evening.catch_up()
                ledger = evening.ledger
        except Refusal:
            return []
        if self.ledger is None or ledger.entries[0].link != self.ledger.entries[0].link:
            self.shown = ledger.last
        self.ledger, self.name = ledger, evening.name
        return self.told_up_to(ledger.last)

    def told_up_to(self, number: int) -> list[str]:
        fresh = self.ledger.entries[self.shown : number] if self.ledger else []
        if not fresh or self.ledger is None:
            return []
        self.shown, teller = number, Teller(self.ledger)
        return [f"{teller.tell(entry).numbered}  (from elsewhere)" for entry in fresh]

    def start_watching(self) -> None:
        async def watch() -> None:
            while True:
                await asyncio.sleep(POLL)
                if lines := self.news():
                    await run_in_terminal(lambda: terminal.say(lines))

        self.lines.app.create_background_task(watch())

    def session_names(self) -> list[str]:
        with suppress(Refusal):
            return [listing.name for listing in self.desk.shelf().listings()]
        return []

    def bar(self) -> StyleAndTextTuples:
        if self.ledger is None:
            return [("bold", PROMPT)]
        ledger, width = self.ledger, terminal.width() - 1
        receipt = receipt_of(ledger.entries[-1]) + " (ended)" * ledger.table.ended
        rows = [""]
        for words in (receipt, *map(terminal.safe, glances(ledger.game, ledger.table))):
            if rows[-1] and len(rows[-1]) + len(words) + 3 > width:
                rows.append("")
            rows[-1] += f" | {words}" if rows[-1] else f" {words}"
        if len(rows) > _MOST_BAR_LINES:
            rows[_MOST_BAR_LINES - 1 :] = [f"{rows[_MOST_BAR_LINES - 1][: width - 17]} ... see: state"]
        bar: StyleAndTextTuples = [part for row in rows for part in (("reverse", row[:width].ljust(width)), ("", "\n"))]
        return [*bar, ("bold", PROMPT)]
