"""Lines with blanks in them, which the GM's screen lays out as forms."""

from typing import Literal

from rollbook.domain.kernel.value import Value


class Choice(Value):
    label: str
    words: str


class Blank(Value):
    kind: Literal["word", "dice", "number", "signed", "tick", "choice"]
    label: str
    before: str = ""
    """What its value is joined onto. For a tick, the word itself."""
    choices: tuple[Choice, ...] = ()
    needed: bool = False
    value: str = ""
    """What it holds to begin with."""


class Form(Value):
    kind: Literal["line", "roll", "check", "attack", "defence", "damage", "sheet"]
    """The first two are whole lines, without dice and with them. The rest add their blanks to a shared form."""
    blanks: tuple[Blank, ...]
    label: str = ""
    words: str = ""
    """The start of a whole line."""
