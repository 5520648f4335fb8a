"""`wk1:58`: an entry of another evening, where a number can stand."""

import re

from rollbook.domain.kernel.value import replace
from rollbook.domain.syntax.line import Line, split

CORRECTIONS = ("whatif", "amend", "undo", "ruling")
_AS_FIRST_WORD = frozenset({*CORRECTIONS, "explain", "receipt", "log", "dispute", "reveal", "reroll", "push"})
_AFTER_OPTION = {"state": "--at", "replay": "--to", "log": "--range", "undo": "--to"}
_REFERENCE = re.compile(r"""["']?(.*[^"'])["']?:#?([0-9]{1,11}(?:-[0-9]{0,11})?)["']?""")


def evening_named(line: Line) -> tuple[str, Line] | None:
    """The evening, and the line with the number alone."""
    places = [at + 1 for at, word in enumerate(line.words[:-1]) if word.text == _AFTER_OPTION.get(line.verb)]
    for at in places or ([0] if line.verb in _AS_FIRST_WORD and line.words else []):
        word = line.words[at]
        if (found := _REFERENCE.fullmatch(word.text)) and not (line.verb == "log" and found[1].lstrip("#").isdigit()):
            if not line.text:
                return found[1], replace(
                    line, words=(*line.words[:at], replace(word, text=found[2]), *line.words[at + 1 :])
                )
            return found[1], split(line.text[: word.start] + found[2] + line.text[word.end :])
    return None
