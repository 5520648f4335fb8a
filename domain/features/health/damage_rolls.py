"""A roll of damage: the type of each of its terms, what is added to it, and what a critical does."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec.structs import asdict

from rollbook.domain.chance.tally import Tally
from rollbook.domain.dice.expression import Sum, dice_in
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.resolution.conditions import named
from rollbook.domain.resolution.expressions import dice_for
from rollbook.domain.resolution.rolls import DiceRoll
from rollbook.domain.table.state import Effect
from rollbook.domain.table.versions import ACTIONS_SINCE

MIXED = "/"
"""Joins the types of a term that has several inside its brackets."""
CRITICALS = ("dice", "max", "total", "off")


class DamageRoll(DiceRoll, kw_only=True):
    types: tuple[str, ...]
    """Of each summand."""
    doubled: bool = False

    def amounts(self, tally: Tally) -> dict[str, int]:
        """Fractions leave only a rounded total, which is of all the types at once."""
        found: dict[str, int] = defaultdict(int)
        types = self.types if len(tally.terms) == len(self.types) else [MIXED.join(dict.fromkeys(self.types))]
        for kind, term in zip(types, tally.terms, strict=True):
            found[kind] += term.value * (2 if self.doubled else 1)
        return dict(found)


@lru_cache(maxsize=256)
def types_of(expression: Sum) -> tuple[str, ...]:
    """With no label, a number goes with the term before it, and dice with the next label, or else the last."""
    labels = [
        MIXED.join(dict.fromkeys(map(fold, map(str.strip, re.findall(r"\[([^\[\]]*)\]", each.text)))))
        for each in expression.summands
    ]
    types: list[str] = []
    for at, summand in enumerate(expression.summands):
        before, after = types[-1] if types else "", next(filter(None, labels[at:]), "")
        types.append(labels[at] or ((after or before) if dice_in(Sum((summand,))) else (before or after)))
    return tuple(types)


def damage_roll(
    dice: DiceRoll, more: Sequence[str] = (), effects: Iterable[Effect] = (), *, critical: bool = False
) -> DamageRoll:
    """What the line and the roller's conditions add is of the first type, unless it has its own."""
    table, text = dice.table, dice.text
    types = list(types_of(dice_for(table, text)))
    added = [(each, each) for each in more] + [
        (each.sign + each.value, each.sign + named(each)) for each in effects if each.key == "damage"
    ]
    for typed, shown in added:
        types += [kind or types[0] for kind in types_of(dice_for(table, f"0{typed}"))[1:]]
        text += shown
    rule = table.rules.get("crits", "dice") if critical else "off"
    if rule in ("dice", "max"):
        text = _with_more_dice(text, dice_for(table, text), at_most=rule == "max")
    fields = {**asdict(dice), "text": text, "takes_a_sum": len(set(types)) == 1 or table.rules_version < ACTIONS_SINCE}
    return DamageRoll(**fields, types=tuple(types), doubled=rule == "total")


def _with_more_dice(text: str, expression: Sum, *, at_most: bool) -> str:
    for dice in reversed(dice_in(expression)):
        start, end = dice.span
        typed = text[start:end]
        if not dice.is_plain:
            twice = f"({typed}+{typed})"
        elif at_most:
            twice = f"({typed}+{dice.count * dice.faces[-1]})"
        else:
            twice = f"{dice.count * 2}{typed.lstrip('0123456789 ')}"
        text = text[:start] + twice + text[end:]
    return text
