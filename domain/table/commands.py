"""What a GM can ask of the table in every game. Characters appear by id, never by name."""

import re
from collections import Counter
from typing import Any, Literal, Self

from rollbook.domain.kernel.value import Value, replace


class Command(Value, tag_field="do"):
    @classmethod
    def tag(cls) -> str:
        """The stored name: `[game.]verb[.variant]`."""
        return str(cls.__struct_config__.tag)

    @property
    def verb(self) -> str:
        """The word that it is typed with."""
        parts = self.tag().split(".")
        return parts[min(1, len(parts) - 1)]

    @property
    def since(self) -> int:
        """The first rules version whose sessions may hold it."""
        return 1

    @property
    def hides(self) -> bool:
        """Whether it carries a hidden modifier."""
        return False

    @property
    def is_sealed(self) -> bool:
        """Whether this is only the form that players see."""
        return False

    def without_hidden(self) -> Self:
        return self

    @property
    def is_imported(self) -> bool:
        """Whether it comes from another tool's log, and so was never typed or judged."""
        return False

    @property
    def is_private(self) -> bool:
        """Whether it holds something that stays the GM's for good, and that no reveal opens."""
        return False

    @property
    def called_on(self) -> tuple[int, ...]:
        """Those whom `ask` made it call on, each for their own roll."""
        return ()

    def adds_modifiers_to(self, asked: "Command") -> bool:
        """Whether it is what a call asked for, with no more added than modifiers and an edge."""
        return False

    def is_moot(self, table: Any) -> bool:
        """As a step of a late correction: whether play has brought it about already."""
        return False

    def in_place_of(self, before: "Command") -> Self:
        """As an amendment that keeps the faces of this earlier command."""
        return self

    def public(self) -> Self:
        """The same without that. It gives the same facts."""
        return self


class NewerCommand(Command):
    @property
    def since(self) -> int:
        return 2


class Setting(Value):
    name: str
    value: int | str
    tag: str = ""


class Newcomer(Value):
    id: int
    name: str
    npc: bool = False
    settings: tuple[Setting, ...] = ()
    hidden: bool = False
    unseen: bool = False
    """Whether the name is sealed with the sheet."""
    like: int = 0
    """Whose equipment they get, in a game that keeps some."""


class Modifier(Value):
    value: int
    label: str = ""


class Side(Value):
    who: int
    stats: tuple[str, ...] = ()
    modifiers: tuple[Modifier, ...] = ()


class Add(Command, tag="add"):
    newcomers: tuple[Newcomer, ...]
    hidden: bool = False
    """Whether all their sheets are hidden. From rules version 3, each newcomer says so."""

    @property
    def since(self) -> int:
        return 3 if any(each.hidden or each.unseen or each.like for each in self.newcomers) else 2 if self.hidden else 1

    @property
    def hidden_sheets(self) -> set[int]:
        return {each.id for each in self.newcomers if self.hidden or each.hidden}


class Change(Value):
    who: int
    settings: tuple[Setting, ...]


class Set(Command, tag="set"):
    changes: tuple[Change, ...]


class Step(Value):
    """`hp-=5`: an amount to add to a stat."""

    name: str
    amount: int
    maximum: int = 0
    """What is added to a counter's, in a late correction."""


class Adjustment(Value):
    who: int
    steps: tuple[Step, ...]
    settings: tuple[Setting, ...] = ()


class Adjust(NewerCommand, tag="adjust"):
    """A `set` with `+=` or `-=` in it. It keeps the amounts, so a correction before it gives new values."""

    adjustments: tuple[Adjustment, ...]

    @property
    def verb(self) -> str:
        return "set"


class Erasure(Value):
    who: int
    stats: tuple[str, ...]


class Unset(NewerCommand, tag="unset"):
    erasures: tuple[Erasure, ...]


class SetRules(Command, tag="rule"):
    rules: dict[str, int | str]


class Rename(Command, tag="rename"):
    who: int
    name: str


class Remove(Command, tag="remove"):
    who: tuple[int, ...]


class Return(Command, tag="return"):
    who: tuple[int, ...]


Edge = Literal["", "adv", "dis"]
SIGNED_DICE = r"[+-][0-9]*d[0-9]+"


class Extras(Value):
    """What a line adds to the rolls of an action."""

    edge: Edge = ""
    modifiers: tuple[Modifier, ...] = ()
    dice: tuple[str, ...] = ()
    """Signed, as in `+d4`."""
    damage: tuple[str, ...] = ()
    """Signed too, as in `+2d6[radiant]`."""
    far: bool = False

    def adds_to(self, asked: "Extras") -> bool:
        pairs = (self.modifiers, asked.modifiers), (self.dice, asked.dice), (self.damage, asked.damage)
        return all(not Counter(before) - Counter(now) for now, before in pairs) and keeps_edge(self.edge, asked.edge)


def keeps_edge(now: Edge, asked: Edge) -> bool:
    """The other edge may cancel it."""
    return not (now and asked) or now == asked


class Goal(Value):
    """A target as it was asked for. It names stats and not their values, so that a correction reads them again."""

    amount: str = ""
    """An expression with no dice. It is added to `stat`, if there is one."""
    stat: str = ""
    of: int | None = None
    """Whose sheet is read, if not the roller's."""
    under: bool = False
    success_at: int | None = None
    """With bands, where a partial success becomes a full one."""


class Roll(Command, tag="roll"):
    who: int
    expression: str
    """Empty for a table's own dice."""
    target: int | None = None
    """A plain number to reach. Any other target is a `goal`."""
    goal: Goal | None = None
    edge: Edge = ""
    table: str = ""

    @property
    def since(self) -> int:
        return 2 if self.goal or self.edge or self.table else 1

    def adds_modifiers_to(self, asked: Command) -> bool:
        if not (isinstance(asked, Roll) and replace(self, expression=asked.expression, edge=asked.edge) == asked):
            return False
        added = rf"{re.escape(asked.expression)}(?: ?[+-](?:[0-9]*d)?[0-9]+(?:\[[^\]]*\])?)*"
        return keeps_edge(self.edge, asked.edge) and re.fullmatch(added, self.expression) is not None


class GivenAmount(Command):
    who: tuple[int, ...]
    amount: int
    by: int = 0

    @property
    def since(self) -> int:
        return 3 if self.by else 1


class Damage(GivenAmount, tag="damage"):
    pass


class Heal(GivenAmount, tag="heal"):
    pass


class Grant(Command, tag="grant"):
    who: int
    amount: int


class Note(Command, tag="note"):
    text: str


class Scene(Command, tag="scene"):
    title: str


COMMANDS = (Add, Set, Adjust, Unset, SetRules, Rename, Remove, Return, Roll, Damage, Heal, Grant, Note, Scene)
