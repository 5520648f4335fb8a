"""Odds as percentages with a small histogram, and as exact fractions."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from rollbook.domain.odds.chances import Odds
from rollbook.domain.refusal import Refusal

_ROWS = 14
_BAR = 30


def fraction_text(chance: Fraction) -> str:
    if chance.denominator.bit_length() > 10_000:
        raise Refusal("Those odds are a fraction of thousands of digits. Try fewer dice, or a nearer target.")
    return str(chance)


def _percent(chance: Fraction | float) -> str:
    return "<0.1%" if 0 < chance < 0.0005 else ">99.9%" if 0.9995 < chance < 1 else f"{float(chance):.1%}"


def _chances(found: Odds) -> str:
    exact = fraction_text(found.success or Fraction(0))
    words = []
    if found.success is not None:
        words.append(f"success {_percent(found.success)}" + (f" ({exact})" if len(exact) < 30 else ""))
    words += [
        f"{name} {_percent(share)}" for name, share in (("critical", found.critical), ("fumble", found.fumble)) if share
    ]
    return ", ".join(words) or "no target, so no chance of success to give"


def odds_lines(found: Odds) -> Iterator[str]:
    yield _chances(found)
    yield from (f"{other.label}: {_chances(other.odds)}" for other in found.others)
    rows = _binned(found.totals)
    if (rest := 1 - sum(rows.values())) > 1e-9:
        rows["other"] = rest
    yield "The roller's total:"
    for label, share in rows.items():
        bar = "#" * round(_BAR * share / max(rows.values()))
        yield f"{label:>{max(map(len, rows)) + 2}} {_percent(share):>6} {bar}".rstrip()


def _binned(totals: Mapping[int, float]) -> dict[str, float]:
    """A few even rows. Totals too rare to draw are left to the row for the rest."""
    floor = max(totals.values(), default=0) / 500
    likely = [total for total, share in totals.items() if share > floor]
    if not likely:
        return {}
    low, high = min(likely), max(likely)
    step = -((low - high - 1) // _ROWS)
    shares = [0.0] * ((high - low) // step + 1)
    for total, share in totals.items():
        if low <= total <= high:
            shares[(total - low) // step] += share
    starts = range(low, high + 1, step)
    return {
        str(start) if min(step, high - start + 1) == 1 else f"{start} to {min(high, start + step - 1)}": share
        for start, share in zip(starts, shares, strict=True)
    }
