"""The base of every fact."""

from typing import ClassVar, Self

from rollbook.domain.value import Json, Value


class Whom(tuple[int, ...]):
    """Character ids in an upshot, to be shown by name."""


class Event(Value):
    topic: ClassVar[str]
    """The stored name, with its version."""

    def upshot(self) -> Json:
        """The part of this fact that a correction may not change without `--rejudge`."""
        return {}

    def veiled(self) -> Self:
        """This fact as players see it on a roll with a hidden modifier."""
        return self

    def unjudged(self) -> Self:
        """A veiled fact, less what the players' audit must take as given."""
        return self


class Personal(Event):
    """A fact about one character, or the GM."""

    who: int
