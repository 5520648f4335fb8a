"""What a seat is told. All of it comes from the players' copy of the session."""

from rollbook.domain.kernel.value import Value
from rollbook.domain.table.commands import Command
from rollbook.domain.views.entries import EntryView


class Trial(Value):
    """A line that would be accepted. Nothing was written or drawn."""

    command: Command
    """As it was understood, and as the entry will show it to players."""
    call: int | None
    plan: str
    """Empty if it needs no bits."""
    commitment: str
    warnings: tuple[str, ...]


class Answered(Value):
    """A seat's request, as it stands in the log."""

    entry: EntryView
    who: int
    name: str
    repeated: bool
    """Whether it was recorded already."""
