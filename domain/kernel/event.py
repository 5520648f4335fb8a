"""The base of every fact."""

from collections.abc import Collection
from typing import ClassVar, Self

from rollbook.domain.kernel.value import Value


class Whom(tuple[int, ...]):
    """Character ids, to be shown by name."""


class Detail(Value):
    """A part of a result that only one game has."""

    name: str
    """Its key in JSON. The game's wording gives it a label."""
    value: int | str | Whom | None


class Event(Value):
    topic: ClassVar[str]
    """The stored name, with its version."""
    since: ClassVar[int] = 1
    """The first rules version whose sessions may hold it."""

    @property
    def is_well_formed(self) -> bool:
        """Whether the rules could have given it, as far as that shows in the fact alone."""
        return True

    def noticed(self) -> tuple[Detail, ...]:
        """What this fact adds to an entry's result, so that a correction may not change it without `--rejudge`."""
        return ()

    def concerns(self) -> tuple[int, ...]:
        """The characters that it lists, for finding the entries about someone."""
        return ()

    def without_hidden(self) -> Self:
        """This fact as players see it on a roll with a hidden modifier."""
        return self

    def holds(self) -> tuple[int, ...]:
        """Whose sheets this fact was worked out from, other than by their stats and saved rolls."""
        return ()

    def without_sheets(self, sheets: Collection[int]) -> Self:
        """This fact as players see it, in an entry that rests on these hidden sheets."""
        return self

    def carried_hidden(self) -> "tuple[Event, ...]":
        """The facts that carry this one into the next evening, if its character's sheet is hidden."""
        return (self,)

    def respelt(self) -> Self:
        """This fact as the next evening gets it, with any dice in their plain spelling."""
        return self

    def unjudged(self) -> Self:
        """A public fact, less what the players' audit must take as given."""
        return self


class Personal(Event):
    """A fact about one character, or the GM."""

    who: int


class OnSheet(Personal):
    """A fact that is written on a sheet, and so is hidden with it."""

    def holds(self) -> tuple[int, ...]:
        return (self.who,)
