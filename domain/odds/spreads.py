"""Weighted totals, the arithmetic on them, and the room that they may take."""

from collections import defaultdict
from collections.abc import Callable

from rollbook.domain.dice.expression import Exact
from rollbook.domain.odds.chances import Patience, too_large

Bound = Exact | float
Span = tuple[Bound, Bound]
Spread = dict[Span, int]
"""Weights, in no particular unit."""

_MOST_BITS = 40_000
"""In one weight, so that no single sum or product outlasts our patience."""
_MOST_BYTES = 40_000_000
"""In one spread. A working holds a few at once."""
_BYTES_A_TOTAL = 250
_AT_A_TIME = 64


def check_room(totals: int, bits: int, extra_bytes: int = 0) -> None:
    if bits > _MOST_BITS or totals * (_BYTES_A_TOTAL + extra_bytes + bits // 8) > _MOST_BYTES:
        raise too_large()


def _is_certainly(spread: Spread, total: int) -> bool:
    return len(spread) == 1 and (total, total) in spread


def add(left: Span, right: Span) -> Span:
    return left[0] + right[0], left[1] + right[1]


def times(left: Span, right: Span) -> Span:
    corners = [a * b if a and b else 0 for a in left for b in right]
    return min(corners), max(corners)


def combine(left: Spread, right: Spread, operation: Callable[[Span, Span], Span], patience: Patience) -> Spread:
    if (operation is add and _is_certainly(left, 0)) or (operation is times and _is_certainly(left, 1)):
        return right
    bits = max(left.values()).bit_length() + max(right.values()).bit_length()
    others = list(right.items())
    batches = [others[at : at + _AT_A_TIME] for at in range(0, len(others), _AT_A_TIME)]
    combined: Spread = defaultdict(int)
    for one, weight in left.items():
        for batch in batches:
            patience()
            check_room(len(combined), bits)
            for other, other_weight in batch:
                combined[operation(one, other)] += weight * other_weight
    return combined
