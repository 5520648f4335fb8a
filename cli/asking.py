"""Asking the GM at a terminal."""

from collections.abc import Callable

from rollbook.cli import terminal
from rollbook.cli.text.entries import question_lines
from rollbook.infrastructure.application.results import NeedsConfirmation, Replayed


class Asker:
    def __init__(self, ask: Callable[[str], str] = input) -> None:
        self._ask = ask

    def confirm(self, question: NeedsConfirmation, session: str) -> bool:
        *shown, asked = question_lines(question, session)
        terminal.say(shown)
        try:
            return self._ask(f"{asked} [y/N] ").strip().lower() in ("y", "yes")
        except EOFError:
            return False

    def walk(self, replayed: Replayed) -> None:
        from rollbook.cli.commands.replay import walk

        walk(replayed.game, replayed.steps)
