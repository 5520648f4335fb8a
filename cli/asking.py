"""Asking the GM at a terminal."""

from collections.abc import Callable

from rollbook.cli import terminal
from rollbook.domain.kernel.messages import meaning, tr
from rollbook.domain.kernel.spelling import fold
from rollbook.infrastructure.present.text.entries import question_lines
from rollbook.infrastructure.results import NeedsConfirmation


def confirm(question: NeedsConfirmation, ask: Callable[[str], str] = input) -> bool:
    *shown, asked = question_lines(question)
    terminal.say(shown)
    # Translators: every answer that means yes, with spaces between. y and yes always do.
    yes = ["y", "yes", *fold(tr(meaning("typed at a prompt", "y yes"))).split()]
    try:
        # Translators: the first letters of yes and no. The capital is what Enter alone answers.
        return fold(ask(tr("{question} [y/N]", question=asked) + " ").strip()) in yes
    except EOFError:
        return False
