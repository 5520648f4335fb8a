"""The two prompts of a terminal: one for lines, and one for the questions that a line raises."""

import os

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import Completer
from prompt_toolkit.history import History
from prompt_toolkit.output import ColorDepth


def prompts(
    completer: Completer, *, menu_rows: int, history: History | None = None
) -> tuple[PromptSession[str], PromptSession[str]]:
    depth = ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else None
    lines: PromptSession[str] = PromptSession(
        history=history,
        completer=completer,
        complete_while_typing=False,
        reserve_space_for_menu=menu_rows,
        erase_when_done=True,
        color_depth=depth,
    )
    questions: PromptSession[str] = PromptSession(color_depth=depth, reserve_space_for_menu=0)
    for session in (lines, questions):
        # The bar is part of the prompt, so nothing needs the terminal to report its cursor.
        session.output.enable_cpr = False  # type: ignore[attr-defined]
    return lines, questions
