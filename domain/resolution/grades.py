"""Judging a total: against another side, a number to reach or to stay under, two bands, or a result table's row."""

from rollbook.domain.chance.tally import Tally
from rollbook.domain.kernel.value import Value
from rollbook.domain.resolution.targets import Target
from rollbook.domain.table.results import Outcome


class Grade(Value):
    outcome: Outcome | None
    rule: str
    """The stored code of the rule that gave it."""
    name: str = ""
    """The game's own word for it."""


FUMBLE = Grade("failure", "fumble")
NATURAL_HIT, NATURAL_MISS = Grade("success", "natural-hit"), Grade("failure", "natural-miss")


def judge(tally: Tally, against: Tally | Target | None) -> Grade:
    total = tally.total or 0
    return _opposed(total - (against.total or 0)) if isinstance(against, Tally) else judge_total(total, against)


def judge_total(total: int, against: Target | None) -> Grade:
    if against is None:
        return Grade(None, "no-target")
    if against.under:
        return Grade("success", "under") if total <= against.number else Grade("failure", "over")
    if total < against.number:
        return Grade("failure", "missed")
    if against.success_at is None:
        return Grade("success", "reached")
    return Grade("success", "upper-band") if total >= against.success_at else Grade("partial", "lower-band")


def _opposed(lead: int) -> Grade:
    """The higher total wins, and the first side wins a tie."""
    return Grade("failure", "lower") if lead < 0 else Grade("success", "higher" if lead else "tie")


def by_row(success: bool | None, rule: str) -> Grade:
    """A row that does not say whether it succeeds gives no outcome."""
    return Grade(None if success is None else "success" if success else "failure", rule)
