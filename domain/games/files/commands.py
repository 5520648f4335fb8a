"""The one command of a file game."""

from rollbook.domain.table.commands import Command, Edge, Extras, Goal, NewerCommand, Side


class Check(NewerCommand, tag="file.check"):
    side: Side
    """Its stats may name saved rolls."""
    goal: Goal | None = None
    """None leaves the target to the game."""
    edge: Edge = ""
    dice: tuple[str, ...] = ()
    """Signed dice to add to the total, such as `+1d4`."""

    def adds_modifiers_to(self, asked: Command) -> bool:
        if not isinstance(asked, Check):
            return False
        is_same = (self.side.who, self.side.stats, self.goal) == (asked.side.who, asked.side.stats, asked.goal)
        return is_same and self.extras.adds_to(asked.extras)

    @property
    def extras(self) -> Extras:
        return Extras(self.edge, self.side.modifiers, self.dice)
