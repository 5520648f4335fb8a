"""What can be asked of a Simbran table."""

from typing import Literal, Self

from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.table.commands import Command, Modifier, Side
from rollbook.domain.table.results import SEALED


class Ability(Value):
    name: str
    characteristic: str = ""


class Check(Command, tag="simbran.check"):
    side: Side
    ability: Ability | None = None
    unowned: bool = False
    hidden: Modifier | Literal["sealed"] | None = None
    target: int | None = None
    secret: bool = False

    @property
    def hides(self) -> bool:
        return self.hidden is not None

    @property
    def is_sealed(self) -> bool:
        return self.hidden == SEALED

    def without_hidden(self) -> Self:
        return replace(self, hidden=SEALED)


class Improve(Command, tag="simbran.improve"):
    who: int
    ability: Ability
    expression: str


class TableRow(Value):
    start: int
    result: str
    success: bool | None = None


class SetTable(Command, tag="simbran.table"):
    name: str
    rows: tuple[TableRow, ...]
    dice: str = ""
    """What `roll on` uses, where the rows' starts alone do not give it."""

    @property
    def since(self) -> int:
        return 2 if self.dice else 1


COMMANDS = (Check, Improve, SetTable)
