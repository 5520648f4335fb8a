"""`replay --step`: walking through an evening with the keys."""

import re

import click

from rollbook.cli import terminal
from rollbook.domain.kernel.messages import tr
from rollbook.domain.views.overview import overviews
from rollbook.domain.views.sheets import sheets
from rollbook.infrastructure.present.text.audits import step_lines
from rollbook.infrastructure.present.text.tables import sheet_lines
from rollbook.infrastructure.results import Replayed

_KEY = re.compile(r"\x1b[\[O][A-D]|à[KM]|.", re.DOTALL)
_MOVES = {
    **dict.fromkeys((" ", "\r", "\n", "n", "\x1b[C", "\x1b[B", "\x1bOC", "àM"), 1),
    **dict.fromkeys(("b", "p", "\x7f", "\x1b[D", "\x1b[A", "\x1bOD", "àK"), -1),
}


def walk(replayed: Replayed) -> None:
    game, steps = replayed.game, replayed.steps
    at, in_full = 0, False
    while True:
        click.clear()
        table = steps[at].table
        terminal.say(sheet_lines(sheets(game, table)) if in_full else overviews(game, table))
        terminal.say(["", *(line for step in steps[max(0, at - 2) : at + 1] for line in step_lines(step)), ""])
        terminal.say(
            [
                tr(
                    "Entry {entry} of {last}. Right or n: on. Left or b: back. s: sheets. q: leave.",
                    entry=at + 1,
                    last=len(steps),
                )
            ]
        )
        try:
            keys = _KEY.findall(click.getchar())
        except (EOFError, KeyboardInterrupt):
            return
        for key in keys:
            if key in ("q", "\x1b"):
                return
            at = max(0, min(len(steps) - 1, at + _MOVES.get(key, 0)))
            in_full ^= key == "s"
