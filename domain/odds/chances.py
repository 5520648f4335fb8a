"""The chances of a line, summed over the ways that it can come out."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction

from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import Value
from rollbook.domain.table.results import Resolved, last_result

Patience = Callable[[], None]
"""Called all through a long working; it refuses when time is up."""


class Odds(Value):
    success: Fraction | None
    totals: Mapping[int, float]
    """For the histogram. They fall short of 1 by the rolls with no total and the tail of an open one."""
    critical: Fraction = Fraction(0)
    fumble: Fraction = Fraction(0)
    others: "tuple[Otherwise, ...]" = ()
    partial: Fraction | None = None
    """Given where there are bands."""
    results: Mapping[str, Fraction] = {}
    """The chance of each result of a table, or that each card is among those drawn."""
    flags_matter: bool = True
    """Whether a critical or a fumble is called one."""
    targets: "tuple[OnTarget, ...]" = ()
    grades: Mapping[str, Fraction] = {}
    """Best first."""
    flags: Mapping[str, Fraction] = {}


class OnTarget(Value):
    """What an action does to one of its targets."""

    name: str
    success: Fraction | None
    """Of its first attack on them, or their first save."""
    damage: float
    """On average."""
    down: float | None
    """None without a counter of health."""
    saves: bool = False
    """Whether that first roll is their own."""


class Otherwise(Value):
    """The same roll played another way, such as with a chip."""

    code: str
    """Its key in JSON."""
    label: str
    odds: Odds


def summed(ways: Iterable[tuple[Fraction, Sequence[Event]]]) -> Odds:
    results = [(chance, result) for chance, events in ways if (result := last_result(events))]
    totals: dict[int, float] = defaultdict(float)
    for chance, result in results:
        if result.side.total is not None:
            totals[result.side.total] += chance

    def share(holds: Callable[[Resolved], bool]) -> Fraction:
        return sum((chance for chance, result in results if holds(result)), Fraction(0))

    judged = any(result.outcome == "success" or result.target is not None or result.against for _, result in results)
    return Odds(
        success=share(lambda result: result.outcome == "success") if judged else None,
        totals=totals,
        critical=share(lambda result: result.critical),
        fumble=share(lambda result: result.fumble),
    )


def too_large() -> Refusal:
    return Refusal(tr("That is too large to work out exactly. Try fewer or smaller dice, or a nearer target."))
