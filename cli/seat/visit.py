"""One run of `join`: it runs the player's lines, and follows the table between them."""

import contextvars
import threading
from contextlib import suppress

from rollbook.cli.seat.looks import LOOKING, look
from rollbook.cli.showing import watched
from rollbook.domain.kernel.messages import listed, short, tr
from rollbook.domain.kernel.refusal import InternalError, Misuse, Refusal
from rollbook.domain.syntax.line import Line, keeping, split
from rollbook.infrastructure.commands.interpreter import without_program_name
from rollbook.infrastructure.commands.refusals import plain_refusals
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.joining.looking import Standing, seats_usages, standing
from rollbook.infrastructure.joining.memory import Memory
from rollbook.infrastructure.joining.notices import Remark, Tell
from rollbook.infrastructure.joining.record import save
from rollbook.infrastructure.joining.seat import Seat
from rollbook.infrastructure.joining.sending import NotRecorded
from rollbook.infrastructure.joining.transport import Transport
from rollbook.infrastructure.joining.watcher import Watcher
from rollbook.infrastructure.logformat.codec import codec_for
from rollbook.infrastructure.results import Result

_BREATH, _AFTER_TROUBLE = 0.05, 2.0
"""Seconds between two requests for news."""


class Visit:
    def __init__(self, workspace: Workspace, transport: Transport, memory: Memory, name: str | None) -> None:
        self.workspace, self.json = workspace, workspace.options.json
        self.lock = threading.RLock()
        """Held by whoever uses the watcher or the seat."""
        self.trouble: str | None = None
        """Why the table is out of reach, while it is."""
        self._tell: Tell = lambda notice: None
        self.watcher = Watcher(transport, codec_for(workspace.app.games), memory, name, lambda each: self._tell(each))
        self.seat = Seat(self.watcher)
        self._left, self._gave_up, self._lost_any = threading.Event(), False, False
        workspace.speak_for(self.watcher.language)
        self.standing: Standing = standing(self.watcher)

    @property
    def alarmed(self) -> bool:
        return self.watcher.witnessing.alarmed or self._lost_any

    def begin(self, tell: Tell) -> None:
        """Check the log against what is remembered, sit down, and send what an earlier run left unanswered."""
        self._tell, watcher = tell, self.watcher
        watcher.begin()
        if watcher.who:
            self.seat.take()
        watcher.tell_news()
        self._resend()
        self.standing = standing(watcher)

    def follow(self) -> None:
        threading.Thread(target=contextvars.copy_context().run, args=(self._follow,), daemon=True).start()

    def close(self) -> None:
        self._left.set()
        self._tell = lambda notice: None
        if self.lock.acquire(timeout=1):
            self.lock.release()

    def run(self, text: str) -> Result:
        """The caller holds the lock, and calls `after_reply` once it has shown the result."""
        self.json = self.workspace.options.json
        line = split(without_program_name(text))
        kept = [at for at, word in enumerate(line.words) if word.quoted or word.text.lower() != "--json"]
        if len(kept) < len(line.words):
            self.json, line = True, keeping(line, kept)
        with plain_refusals(word.text for word in line.words):
            if any(word.text == "--help" and not word.quoted for word in line.words):
                line = split(f"help {line.verb}")
            if line.verb in (*LOOKING, "save"):
                self.refresh()
                return self._save(line) if line.verb == "save" else look(self.workspace, self.watcher, line)
            self._check_verb(line.verb)
            try:
                return self.seat.play(line.text)
            except NotRecorded as lost:
                self._lost_any, self._gave_up = True, lost.pending
                raise

    def recover(self) -> None:
        """After Ctrl-C in the middle of a line. If that line had left, it is sent until it is answered."""
        with self.lock:
            self.watcher.copy.start_over()
            for sent in self.watcher.notes.with_fate("pending"):
                self._gave_up = True
                self._tell(
                    Remark(
                        tr(
                            "That was sent already, and will be sent until it is answered: {line}",
                            line=sent.request.line,
                        )
                    )
                )

    def after_reply(self) -> None:
        self.watcher.tell_news()
        self.standing = standing(self.watcher)

    def refresh(self) -> None:
        """Catch up if the table can be reached. The copy serves if not."""
        try:
            self.watcher.routes.patiently(self.watcher.catch_up, 0)
        except Refusal as refusal:
            self._note_trouble(str(refusal))
        else:
            self._note_trouble(None)
        self.workspace.speak_for(self.watcher.language)
        self.standing = standing(self.watcher)

    def _check_verb(self, verb: str) -> None:
        playing = [usage.verb for usage in seats_usages(self.watcher)]
        if verb in playing:
            return
        verbs = [*(playing if self.watcher.who else ()), *LOOKING, "save"]
        problem = tr("{verb} cannot be used from here. You can use {verbs}.", verb=short(verb), verbs=listed(verbs))
        raise Refusal(problem, code="refused")

    def _save(self, line: Line) -> Result:
        names = [word.text for word in line.words if word.text != "--force"]
        if len(names) != 1 or names[0].startswith("-"):
            raise Misuse(tr("save needs one file's name, as in: save night.jsonl"))
        return save(self.watcher, names[0], force=len(line.words) > 1)

    def _resend(self) -> None:
        try:
            self.seat.resend()
            self._gave_up = False
        except NotRecorded as lost:
            if not self._gave_up:
                self.watcher.witnessing.alarm(str(lost))
            self._gave_up = True

    def _note_trouble(self, trouble: str | None) -> None:
        if trouble and not self.trouble:
            last = self.watcher.copy.count
            self._tell(Remark(tr("{problem} Your copy stops at entry {entry}.", problem=trouble, entry=last)))
        elif self.trouble and not trouble:
            self._tell(Remark(tr("The table is back.")))
        self.trouble = trouble

    def _follow(self) -> None:
        pause = _BREATH
        while not self._left.wait(pause):
            pause, has_news = _BREATH, True
            if not (self.trouble or self._gave_up):
                with suppress(Refusal):
                    has_news = self.watcher.wait_for_news()
            with self.lock:
                if self._left.is_set() or not has_news:
                    continue
                try:
                    with watched():
                        self.refresh()
                        if self._gave_up and not self.trouble:
                            self._resend()
                except (Refusal, InternalError) as failure:
                    self._note_trouble(str(failure))
                if self.trouble or self._gave_up or not self.watcher.copy.is_whole:
                    pause = _AFTER_TROUBLE
