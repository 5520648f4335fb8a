"""What conditions add to a roll: the roller's own, and in an attack those of its target."""

import re
from collections.abc import Collection, Iterable
from typing import cast

from rollbook.domain.chance.tally import Term
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.resolution.modifiers import ReadySide
from rollbook.domain.table.commands import Edge
from rollbook.domain.table.effects import ATTACKED, Fights
from rollbook.domain.table.state import AnyTable, Character, Effect


class Added(Value):
    terms: tuple[Term, ...] = ()
    dice: tuple[str, ...] = ()
    """Signed, and labelled with their condition."""
    edges: tuple[str, ...] = ()
    """As in `dis:poisoned`."""
    fails: str = ""
    """The condition under which a save fails without a roll."""
    critical: bool = False
    """Whether any hit is one."""

    def edge_with(self, typed: Edge) -> Edge:
        """Any advantage cancels any disadvantage, and neither stacks."""
        edges = {typed, *(each.partition(":")[0] for each in self.edges)} - {""}
        return cast(Edge, edges.pop()) if len(edges) == 1 else ""


NOTHING_ADDED = Added()


def added_by(effects: Iterable[Effect], keys: Collection[str]) -> Added:
    added = NOTHING_ADDED
    for each in dict.fromkeys(effects):
        if each.key not in keys:
            continue
        if each.sign and each.value.isdigit():
            term = Term("modifier", int(each.sign + each.value), each.source)
            added = replace(added, terms=(*added.terms, term))
        elif each.sign:
            added = replace(added, dice=(*added.dice, each.sign + named(each)))
        elif each.value == "fail":
            added = replace(added, fails=each.source)
        elif each.value == "critical":
            added = replace(added, critical=True)
        else:
            added = replace(added, edges=(*added.edges, f"{each.value}:{each.source}"))
    return added


def named(effect: Effect) -> str:
    """Its amount, labelled with its condition unless it has a label of its own."""
    return effect.value if "[" in effect.value else f"{effect.value}[{re.sub(r'[][]', '', effect.source)}]"


def added_to_attack(fights: Fights, table: AnyTable, roller: Character, foe: Character, *, far: bool = False) -> Added:
    own = [each for each in fights.effects_on(table, roller) if each.key == "attack"]
    theirs = [each for each in fights.effects_on(table, foe) if each.key in ATTACKED]
    return added_by([*own, *theirs], ("attack", "attacked", "attacked-far" if far else "attacked-near"))


def under_conditions(side: ReadySide, kind: str) -> ReadySide:
    """For a game that makes its own rolls."""
    if not side.roller.effects:
        return side
    added = added_by(side.roller.effects, (kind,))
    return replace(side.plus(*added.terms), edge=added.edge_with(side.edge))
