"""From an amount of each type of damage to what is marked: halved, then stopped, resisted or doubled."""

import math
from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import Self, cast

from rollbook.domain.chance.tally import Term, total_of
from rollbook.domain.features.health.damage_rolls import MIXED
from rollbook.domain.features.lists.rules import defences
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.table.effects import Share
from rollbook.domain.table.events import DamageMarked
from rollbook.domain.table.rules import EntryFacts
from rollbook.domain.table.sheet import health_stat
from rollbook.domain.table.state import GM, Character
from rollbook.domain.table.validity import check_numbers
from rollbook.domain.table.versions import ACTIONS_SINCE

ALL = "all"
"""In a list of defences, it stands for every type."""
Amounts = Mapping[str, int]
"""By type. Damage with none is under the empty one."""


class Harmed(DamageMarked, kw_only=True):
    topic = "health.harmed/1"
    since = 3
    terms: tuple[Term, ...] = ()
    critical: bool = False
    by: int = GM

    @property
    def working(self) -> tuple[Term, ...]:
        return self.terms

    def without_sheets(self, sheets: Collection[int]) -> Self:
        """Players get the amount. Its types are the dealer's secret, and what became of them the victim's."""
        return cast(Self, DamageMarked(self.who, self.amount)) if self.who in sheets or self.by in sheets else self


def working(victim: Character, amounts: Amounts, *, share: Share = "all", reads_sheet: bool = True) -> list[Term]:
    immune, resist, vulnerable = (
        defences(victim, name, on_the_sheet=reads_sheet) for name in ("immune", "resist", "vulnerable")
    )
    terms: list[Term] = []
    for kind, rolled in amounts.items():
        kinds, left = {*kind.split(MIXED), ALL}, max(0, rolled)
        if MIXED in kind and (immune | resist | vulnerable) & kinds - {ALL}:
            raise Refusal(tr("One term has several types of damage. Give each its own, as in d6[fire]+d6[cold]."))
        terms.append(Term("harm", left, kind))
        for step, applies, factor in (
            ("halved", share == "half", Fraction(1, 2)),
            ("doubled", share == "double", 2),
            ("immune", kinds & immune, 0),
            ("resisted", kinds & resist, Fraction(1, 2)),
            ("vulnerable", kinds & vulnerable, 2),
        ):
            if applies and left:
                terms.append(Term(step, math.floor(left * factor) - left, kind))
                left += terms[-1].value
        for name, items in zip(("immune", "resist", "vulnerable"), (immune, resist, vulnerable), strict=True):
            terms += [Term(f"if-{name}", 0, each) for each in sorted(items) if kind and _is_proviso(each, kind)]
    return terms


def _is_proviso(item: str, kind: str) -> bool:
    """As in `slashing from nonmagical weapons` or `damage from spells`. Only the GM knows whether it holds."""
    return item.startswith((f"{kind} from ", "damage from "))


def harm(
    facts: EntryFacts, who: int, amounts: Amounts, by: int = GM, *, share: Share = "all", critical: bool = False
) -> None:
    victim, is_typed = facts.table.sheet(who), any(amounts)
    if facts.table.rules_version < ACTIONS_SINCE:
        facts.state(DamageMarked(who, max(0, sum(amounts.values()))))
        return
    terms = working(victim, amounts, share=share, reads_sheet=is_typed or health_stat(facts.table) is not None)
    check_numbers(amount := total_of(terms))
    if facts.rules.blow:
        facts.play(facts.rules.blow(who, amount))
    elif is_typed or critical or len(terms) > 1:
        facts.state(Harmed(who, amount, terms=tuple(terms), critical=critical, by=by))
    else:
        facts.state(DamageMarked(who, amount))
