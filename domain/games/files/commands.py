"""The one command of a file game."""

from rollbook.domain.table.commands import Edge, Goal, NewerCommand, Side


class Check(NewerCommand, tag="file.check"):
    side: Side
    """Its stats may name saved rolls."""
    goal: Goal | None = None
    """None leaves the target to the game."""
    edge: Edge = ""
    dice: tuple[str, ...] = ()
    """Signed dice to add to the total, such as `+1d4`."""
