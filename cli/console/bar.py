"""The bar above the prompt: the latest receipt, and what gets argued over."""

import shutil

from prompt_toolkit.formatted_text import StyleAndTextTuples

from rollbook.cli import terminal
from rollbook.domain.kernel.messages import tr
from rollbook.infrastructure.results import Overview

_FEWEST_LINES, _MOST_LINES = 4, 8
"""Between these, the bar may take a quarter of the screen."""


def bar(overview: Overview | None) -> StyleAndTextTuples:
    if overview is None:
        return []
    width = terminal.width() - 1
    receipt = tr("{receipt} (ended)", receipt=overview.receipt) if overview.ended else overview.receipt
    rows = [""]
    for words in (receipt, *map(terminal.safe, overview.overviews)):
        if rows[-1] and len(rows[-1]) + len(words) + 3 > width:
            rows.append("")
        rows[-1] += f" | {words}" if rows[-1] else f" {words}"
    most = min(max(_FEWEST_LINES, shutil.get_terminal_size().lines // 4), _MOST_LINES)
    if len(rows) > most:
        more = tr("... see: state")
        rows[most - 1 :] = [f"{rows[most - 1][: width - len(more) - 3]} {more}"]
    return [part for row in rows for part in (("reverse", row[:width].ljust(width)), ("", "\n"))]
