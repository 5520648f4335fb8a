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
    name: str = ""
    """Which of the game's checks, if not the usual one."""
    tens: int = 0
    """Bonus dice, less penalty dice."""
    against: "Check | None" = None

    @property
    def since(self) -> int:
        return 3 if self.name or self.tens or self.against else 2

    def adds_modifiers_to(self, asked: Command) -> bool:
        if not isinstance(asked, Check):
            return False
        is_same = (self.side.who, self.side.stats, self.goal) == (asked.side.who, asked.side.stats, asked.goal)
        return (
            is_same and (self.name, self.against) == (asked.name, asked.against) and self.extras.adds_to(asked.extras)
        )

    @property
    def extras(self) -> Extras:
        return Extras(self.edge, self.side.modifiers, self.dice)
