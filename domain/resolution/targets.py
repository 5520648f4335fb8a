"""Judging a total: against a number to reach, one to stay under, or two bands."""

from typing import TypeVar

from rollbook.domain.chance.tally import Term
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.table.results import Outcome, RollResolved, reach


class Target(Value):
    """A goal once the sheets have been read."""

    number: int
    under: bool = False
    success_at: int | None = None
    of: int | None = None
    label: str = ""
    terms: tuple[Term, ...] = ()
    """These three say whose sheet it came from, and how."""


def judge(total: int, target: Target | None) -> tuple[Outcome | None, str]:
    """The outcome, and the code of the rule that gave it."""
    if target is None:
        return reach(total, None)
    if target.under:
        return ("success", "under") if total <= target.number else ("failure", "over")
    if target.success_at is None or total < target.number:
        return reach(total, target.number)
    return ("success", "upper-band") if total >= target.success_at else ("partial", "lower-band")


R = TypeVar("R", bound=RollResolved)


def judged(result: R, target: Target | None) -> R:
    if target is None:
        return result
    outcome, rule = judge(result.side.total or 0, target)
    return replace(
        result,
        outcome=outcome,
        rule=rule,
        target=target.number,
        under=target.under,
        success_at=target.success_at,
        target_of=target.of,
        target_label=target.label,
        target_terms=target.terms,
    )


def check_bands(partial_at: int, success_at: int) -> None:
    if success_at <= partial_at:
        raise Refusal(tr("Bands rise: where a partial success starts, then where a full one does, as in vs 7/10."))
