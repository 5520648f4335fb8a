"""The words that may follow a tag's name, on a line or in an action."""

from collections.abc import Sequence

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.numbers import WHOLE, whole
from rollbook.domain.kernel.value import Value
from rollbook.domain.syntax.line import Word
from rollbook.domain.table.effects import is_effect


class Lasting(Value):
    rest: tuple[Word, ...]
    """What comes before them."""
    turns: int | None
    until: str | None
    held_by: str | None
    """In these two, an empty name is whoever acts."""
    effects: tuple[str, ...]


def read_lasting(words: Sequence[Word], first: int) -> Lasting:
    """They come in any order, from the word at `first` on."""
    rest, tail = list(words[:first]), list(words[first:])
    names: dict[str, str] = {}
    turns, effects = None, []

    def is_next(*keywords: str) -> bool:
        return bool(tail) and not tail[0].quoted and tail[0].text.lower() in keywords

    while tail:
        if is_next("until", "held"):
            keyword = tail.pop(0).text.lower()
            if keyword == "held" and is_next("by"):
                del tail[0]
            is_named = (
                tail and not is_next("until", "held") and not (is_effect(tail[0].text) or WHOLE.fullmatch(tail[0].text))
            )
            names[keyword] = tail.pop(0).text if is_named else ""
        elif not tail[0].quoted and is_effect(tail[0].text):
            effects.append(tail.pop(0).text)
        elif turns is None and WHOLE.fullmatch(tail[0].text):
            turns = whole(tail.pop(0).text, tr("The number of turns"))
        else:
            rest.append(tail.pop(0))
    return Lasting(tuple(rest), turns, names.get("until"), names.get("held"), tuple(effects))
