"""Asking the GM at a terminal."""

from collections.abc import Callable

from rollbook.cli import terminal
from rollbook.domain.kernel.messages import meaning, tr
from rollbook.domain.kernel.spelling import fold
from rollbook.infrastructure.application.results import NeedsConfirmation, Replayed
from rollbook.infrastructure.present.text.entries import question_lines


class Asker:
    def __init__(self, ask: Callable[[str], str] = input) -> None:
        self._ask = ask

    def confirm(self, question: NeedsConfirmation, session: str) -> bool:
        *shown, asked = question_lines(question, session)
        terminal.say(shown)
        # Translators: every answer that means yes, with spaces between. y and yes always do.
        yes = ["y", "yes", *fold(tr(meaning("typed at a prompt", "y yes"))).split()]
        try:
            # Translators: the first letters of yes and no. The capital is what Enter alone answers.
            return fold(self._ask(tr("{question} [y/N]", question=asked) + " ").strip()) in yes
        except EOFError:
            return False

    def walk(self, replayed: Replayed) -> None:
        from rollbook.cli.commands.replay import walk

        walk(replayed.game, replayed.steps)
