"""What a seat has to tell its player: the reply to a line, and what arrives unasked."""

from collections.abc import Callable

from rollbook.domain.kernel.value import Value
from rollbook.infrastructure.results import Recorded, Result


class Arrived(Value):
    """An entry that is not the reply to a line."""

    line: str
    call: int | None = None
    """Its number, if it is an open call for this seat."""


class Remark(Value):
    text: str


class Alarm(Value):
    """Something that an untouched record would not show."""

    text: str


Notice = Arrived | Remark | Alarm
Tell = Callable[[Notice], None]


class Played(Result):
    """A seat's line, as its own copy has it."""

    recorded: Recorded
    checked: bool
    """Whether the entry holds the request and the line that were sent, and the rules and the dice give it."""
    joint: bool
    crossed: tuple[int, ...]
    """The GM's entries that came in between the sending of its bits and the roll."""

    @property
    def ok(self) -> bool:
        return self.checked
