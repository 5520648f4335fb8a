"""The bar above the prompt: the latest receipt, and what gets argued over."""

from prompt_toolkit.formatted_text import StyleAndTextTuples

from rollbook.cli import terminal
from rollbook.domain.messages import tr
from rollbook.infrastructure.application.results import Glance

_MOST_LINES = 4


def bar(glance: Glance | None) -> StyleAndTextTuples:
    if glance is None:
        return []
    width = terminal.width() - 1
    receipt = tr("{receipt} (ended)", receipt=glance.receipt) if glance.ended else glance.receipt
    rows = [""]
    for words in (receipt, *map(terminal.safe, glance.glances)):
        if rows[-1] and len(rows[-1]) + len(words) + 3 > width:
            rows.append("")
        rows[-1] += f" | {words}" if rows[-1] else f" {words}"
    if len(rows) > _MOST_LINES:
        more = tr("... see: state")
        rows[_MOST_LINES - 1 :] = [f"{rows[_MOST_LINES - 1][: width - len(more) - 3]} {more}"]
    return [part for row in rows for part in (("reverse", row[:width].ljust(width)), ("", "\n"))]
