"""The spread of what is kept, from several totals or from dice that each have a total of their own."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator

from rollbook.domain.dice.expression import Selection
from rollbook.domain.odds.chances import Patience
from rollbook.domain.odds.spreads import Bound, Span, Spread, add, check_room, combine

Ranked = tuple[tuple[Bound, ...], Bound]
"""The totals picked out for keeping or dropping, and the sum of the others where those count."""

_BYTES_A_PICK = 16


def kept_of_several(members: Iterator[Spread], count: int, selection: Selection, patience: Patience) -> Spread:
    """What is kept never falls when a member rises, so the low and the high ends of spans are ranked apart.

    The members come one at a time, since all of them together might not fit.
    """
    chosen = selection.as_keeping(count)
    if chosen.count == 1:
        best = next(members)
        for member in members:
            best = _better(best, member, chosen.highest, patience)
        return best
    if 2 * chosen.count > count:  # Picking out the few that are dropped leaves fewer cases.
        chosen = Selection(False, not chosen.highest, count - chosen.count)

    def step(ranked: Ranked, total: Bound) -> Ranked:
        picked = sorted((*ranked[0], total), reverse=chosen.highest)
        return tuple(picked[: chosen.count]), 0 if chosen.keep else ranked[1] + sum(picked[chosen.count :])

    cases: dict[tuple[Ranked, Ranked], int] = {(((), 0), ((), 0)): 1}
    for member in members:
        bits = max(cases.values()).bit_length() + max(member.values()).bit_length()
        after: dict[tuple[Ranked, Ranked], int] = defaultdict(int)
        for (lows, highs), weight in cases.items():
            for (low, high), share in member.items():
                patience()
                check_room(len(after), bits, extra_bytes=_BYTES_A_PICK * (chosen.count + 12))
                after[step(lows, low), step(highs, high)] += weight * share
        cases = after
    spread: Spread = defaultdict(int)
    for (lows, highs), weight in cases.items():
        patience()
        spread[(sum(lows[0]), sum(highs[0])) if chosen.keep else (lows[1], highs[1])] += weight
    return spread


def _better(left: Spread, right: Spread, highest: bool, patience: Patience) -> Spread:
    """Exact totals take one pass, from worst to best. Only the open spans are paired with everything."""
    pick = max if highest else min
    bits = max(left.values()).bit_length() + max(right.values()).bit_length()
    exact = sorted({low for low, high in (*left, *right) if low == high}, reverse=not highest)
    check_room(len(exact), bits)
    spread: Spread = defaultdict(int)
    lefts = rights = 0
    for total in exact:
        patience()
        worse = lefts * rights
        lefts += left.get((total, total), 0)
        rights += right.get((total, total), 0)
        if weight := lefts * rights - worse:
            spread[total, total] = weight
    open_left, open_right = ({span: each[span] for span in each if span[0] != span[1]} for each in (left, right))
    exact_left = {span: weight for span, weight in left.items() if span not in open_left}
    for one, other in ((open_left, right), (exact_left, open_right)):
        if one and other:
            paired = combine(one, other, lambda a, b: (pick(a[0], b[0]), pick(a[1], b[1])), patience)
            for span, weight in paired.items():
                spread[span] += weight
    return spread


def kept_of_alike(
    one: Spread, count: int, selection: Selection, score: Callable[[Span], Span], patience: Patience
) -> Spread:
    """For `count` dice that each have this spread, whose spans must not overlap.

    Going from the best total to the worst, it settles how many dice show each, until enough are kept.
    """
    chosen = selection.as_keeping(count)
    worse = sum(one.values())
    bits = count * worse.bit_length()
    check_room(len(one), bits)
    spread: Spread = defaultdict(int)
    by_kept: dict[int, Spread] = {0: {(0, 0): 1}}
    for span in sorted(one, reverse=chosen.highest):
        share, (low, high) = one[span], score(span)
        worse -= share
        after: dict[int, Spread] = defaultdict(lambda: defaultdict(int))
        held = 0
        for kept, sums in by_kept.items():
            left, wanted = count - kept, chosen.count - kept
            enough = (share + worse) ** left
            for showing in range(wanted + 1):
                if showing < wanted:
                    ways, goal = math.comb(left, showing) * share**showing, after[kept + showing]
                    enough -= ways * worse ** (left - showing)
                else:
                    ways, goal = enough, spread
                scored = (low * showing, high * showing) if showing else (0, 0)
                before = len(goal)
                for total, weight in sums.items():
                    patience()
                    goal[add(total, scored)] += weight * ways
                held += len(goal) - before
                check_room(max(held, len(spread)), bits)
        by_kept = after
    return spread
