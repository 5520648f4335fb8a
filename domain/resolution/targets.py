"""What a total is held against, once the sheets have been read."""

from collections.abc import Mapping

from rollbook.domain.chance.entered import EnteredDraw
from rollbook.domain.chance.tally import Term, total_of
from rollbook.domain.dice.expression import Stats, dice_in
from rollbook.domain.dice.roller import roll
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import Value
from rollbook.domain.resolution.expressions import dice_for, spelt_out
from rollbook.domain.resolution.stat_words import stats_of
from rollbook.domain.table.commands import Goal
from rollbook.domain.table.results import stat_terms
from rollbook.domain.table.state import AnyTable, Character
from rollbook.domain.table.validity import check_numbers

_PLAIN_NUMBER = lazy_pattern("[1-9][0-9]{0,5}")
"""The usual target, which is quicker read than rolled."""


class Target(Value):
    number: int
    under: bool = False
    success_at: int | None = None
    of: int | None = None
    label: str = ""
    terms: tuple[Term, ...] = ()
    """These three say whose sheet it came from, and how."""


def plain_target(number: int | None) -> Target | None:
    return None if number is None else Target(number)


def target_for(
    table: AnyTable, roller: Character, goal: Goal, own: Mapping[str, str], stats: Stats | None = None
) -> Target:
    """A goal as the sheets stand. `stats` takes the place of the sheet for the `@words` of its amount."""
    owner = roller if goal.of is None else table.sheet(goal.of)
    terms = stat_terms(table.sheet(owner.id), fold(goal.stat), own) if goal.stat else []
    label = terms[0].label if terms else ""
    if _PLAIN_NUMBER.fullmatch(goal.amount):
        terms.append(Term("modifier", int(goal.amount)))
    elif goal.amount:
        expression = dice_for(table, goal.amount if stats else spelt_out(table, owner, goal.amount, own))
        if dice_in(expression):
            raise Refusal(tr("A target has no dice. Roll those first, then use their total: vs 12"))
        terms += roll(expression, EnteredDraw(0, owner, ()), stats or stats_of(owner, own, table.rules_version)).terms
    number = total_of(terms)
    check_numbers(number)
    if goal.success_at is not None:
        check_bands(number, goal.success_at)
    if not goal.stat and "@" not in goal.amount:
        return Target(number, goal.under, goal.success_at)
    return Target(number, goal.under, goal.success_at, owner.id, label + goal.amount.replace("@", ""), tuple(terms))


def check_bands(partial_at: int, success_at: int) -> None:
    if success_at <= partial_at:
        raise Refusal(tr("Bands rise: where a partial success starts, then where a full one does, as in vs 7/10."))
