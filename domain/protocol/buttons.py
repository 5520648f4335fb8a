"""The lines that a game or a feature offers on the GM's screen and on a phone: whole, or with blanks to fill in."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, Literal

from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.value import Value
from rollbook.domain.table.commands import Command
from rollbook.domain.table.results import Names
from rollbook.domain.table.state import Character, G, Table


class Offer(Value):
    """Something that a page can give a button to."""

    kind: Literal["check", "roll", "play", "gm", "versus", "area", "points", "edge", "target"]
    """The first four are whole lines, of which `gm` is not for a seat. `versus` lacks a foe, and `area` any number
    of targets.

    The rest go on the end of a `check`, in this order. A seat may add only `points` to a call.
    """
    label: str
    words: str
    note: str = ""
    """A stat's value, or the dice that it rolls."""
    on_a_phone: bool = True
    """False where a form stands for it there."""
    joiner: str = ""
    """The word that goes before its foe or its targets."""
    is_hostile: bool = True
    """If not, it needs no target, and friends are offered first."""
    needs_leave: bool = False
    """Whether a seat proposes it, even on its own turn."""


class Choice(Value):
    label: str
    words: str


class Blank(Value):
    kind: Literal["word", "words", "number", "signed", "change", "tick", "choice", "rows", "file", "fixed"]
    """A `word` is quoted if it has spaces, and so is each line of `rows`. A `change` follows `+=` or `-=`."""
    label: str
    before: str = ""
    """What its value is joined onto. For a tick, the word itself."""
    choices: tuple[Choice, ...] = ()
    needed: bool = False
    value: str = ""
    """What it holds to begin with."""
    part: str = "own"
    """What a button takes it by."""
    width: Literal["", "wide", "short"] = ""
    hint: str = ""
    """An example. For a file, the endings that it may have."""
    keeps: bool = False
    """Whether it stays filled in once its line has run. Such a choice begins with none made."""
    shape: str = ""
    """With one, its value goes in place of the `{}`, inside the word before, and is left out if that blank is empty.

    One that begins with `;` is a step of that word's value, whatever the blanks between them hold.
    """


class Button(Value):
    label: str
    words: str
    """Its line, or the start of it."""
    takes: str = ""
    """The parts of its form that finish the line, in order, or a star for them all."""
    dice: Literal["", "real", "odds"] = ""
    """Whether it takes real faces, and whether it also gives its odds."""
    style: Literal["", "primary", "pill"] = ""
    name: str = ""
    """What is read aloud, if not its label."""


AddedTo = Literal["check", "attack", "defence", "damage", "sheet"]
"""The forms that every game has, to which another can add its blanks."""

Place = Literal["drawer", "plays", "top", "dial", "settings", "harm", "card", "foot", "seat"]
"""Where a form of its own stands on the GM's screen, or for `seat` on its character's phone, which has choices, numbers
and `words`, and one button.

- Either the table or those chosen can have a `drawer`, which opens under its label, and buttons among the `plays`.
- The table's `top` is always in view. There a `dial` form stands by the meter of the same label. Its `settings` are
  with the house rules.
- Those chosen have `harm` with the damage, a `card` below that, and buttons at the `foot`.
"""


class Form(Value):
    place: Place | AddedTo
    controls: tuple[Blank | Button, ...]
    label: str = ""
    """Forms with the same label share a drawer."""
    id: str = ""
    caption: str = ""
    rank: int = 0
    """Lower ones come first."""

    @property
    def blanks(self) -> list[Blank]:
        return [each for each in self.controls if isinstance(each, Blank)]

    @property
    def buttons(self) -> list[Button]:
        return [each for each in self.controls if isinstance(each, Button)]


def line_form(label: str, words: str, blanks: Iterable[Blank], *, rolls: bool = False, takes: str = "*") -> Form:
    """A drawer with one line in it. Parts that it `takes` and lacks are those that are set for the next roll."""
    button = Button(tr("Roll") if rolls else tr("Record it"), words, takes, "odds" if rolls else "", "primary")
    return Form("drawer", (*blanks, button), label)


class Buttons(Value, Generic[G]):
    offers: Callable[[Table[G], Character], Iterable[Offer]] = lambda table, character: ()
    """What a character, or the GM, can do as the table stands."""
    forms: Callable[[Table[G], Sequence[Character]], Iterable[Form]] = lambda table, chosen: ()
    """For one character or several. Given the GM alone they are the table's, and its `sheet` is a newcomer's."""
    mending: Callable[[int, Command, Sequence[Event], Names], Iterable[Form]] = lambda entry, command, facts, names: ()
    """For what an entry's line does not hold, and so cannot be changed there."""
    seat_forms: Callable[[Table[G], Character], Iterable[Form]] = lambda table, character: ()
    """For that character's phone."""
