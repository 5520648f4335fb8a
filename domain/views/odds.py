"""Odds as percentages with a small histogram, and as exact fractions."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.odds.chances import Odds, OnTarget
from rollbook.domain.views.grades import grade_word

_ROWS = 14
_BAR = 30
_MOST_BITS = 10_000


def check_fractions(odds: Odds) -> None:
    """Refuses odds too long to write out. Once they have passed, rendering them cannot fail."""
    chances = (
        odds.success or Fraction(0),
        odds.partial or Fraction(0),
        odds.critical,
        odds.fumble,
        *odds.results.values(),
        *odds.grades.values(),
    )
    if any(chance.denominator.bit_length() > _MOST_BITS for chance in chances):
        raise Refusal(tr("Those odds are a fraction of thousands of digits. Try fewer dice, or a nearer target."))
    for other in odds.others:
        check_fractions(other.odds)


def fraction_text(chance: Fraction) -> str:
    return str(chance)


def _percent(chance: Fraction | float) -> str:
    return "<0.1%" if 0 < chance < 0.0005 else ">99.9%" if 0.9995 < chance < 1 else f"{float(chance):.1%}"


def _chances(found: Odds) -> str:
    words = []
    if found.success is not None:
        percent, exact = _percent(found.success), fraction_text(found.success)
        if len(exact) < 30:
            words.append(tr("success {percent} ({fraction})", percent=percent, fraction=exact))
        else:
            words.append(tr("success {percent}", percent=percent))
    if found.partial is not None:
        words.append(tr("partial {percent}", percent=_percent(found.partial)))
        words.append(tr("failure {percent}", percent=_percent(1 - found.partial - (found.success or 0))))
    if found.critical and found.flags_matter and not found.grades:
        words.append(tr("critical {percent}", percent=_percent(found.critical)))
    if found.fumble and found.flags_matter and not found.grades:
        words.append(tr("fumble {percent}", percent=_percent(found.fumble)))
    return ", ".join(words) or tr("no target, so no chance of success to give")


def _on_target(each: OnTarget) -> str:
    words = []
    if each.success is not None:
        percent = _percent(each.success)
        words.append(tr("saves {percent}", percent=percent) if each.saves else tr("hit {percent}", percent=percent))
    if each.damage:
        words.append(tr("{amount} damage on average", amount=f"{each.damage:.1f}"))
        words += [] if each.down is None else [tr("down {percent}", percent=_percent(each.down))]
    return f"{each.name}: {', '.join(words)}" if words else ""


def odds_lines(found: Odds) -> Iterator[str]:
    if lines := list(filter(None, map(_on_target, found.targets))):
        yield from (
            [_chances(found)] if len(lines) == 1 and found.success is not None and not found.targets[0].saves else ()
        )
        yield from lines
        return
    if found.success is not None or not found.results:
        yield _chances(found)
    if found.results:
        yield from _result_lines(found.results)
        return
    yield from (
        f"{_percent(share):>7}  {grade_word(name)}" for name, share in (*found.grades.items(), *found.flags.items())
    )
    yield from (f"{other.label}: {_chances(other.odds)}" for other in found.others)
    rows = _binned(found.totals)
    if (rest := 1 - sum(share for _, share in rows)) > 1e-9:
        rows.append((tr("other"), rest))
    yield tr("The roller's total:")
    width, tallest = max(len(label) for label, _ in rows) + 2, max(share for _, share in rows)
    for label, share in rows:
        bar = "#" * round(_BAR * share / tallest)
        yield f"{label:>{width}} {_percent(share):>6} {bar}".rstrip()


def _result_lines(results: Mapping[str, Fraction]) -> Iterator[str]:
    """Where there are many, as in a deck, those that are equally likely share a line."""
    if len(results) <= _ROWS:
        yield from (f"{_percent(share):>7}  {result}" for result, share in results.items())
        return
    alike: dict[Fraction, list[str]] = {}
    for result, share in results.items():
        alike.setdefault(share, []).append(result)
    for share, names in alike.items():
        text = names[0] if len(names) == 1 else tr("each of: {results}", results=", ".join(names))
        yield f"{_percent(share):>7}  {text}"


def _binned(totals: Mapping[int, float]) -> list[tuple[str, float]]:
    """A few even rows. Totals too rare to draw are left to the row for the rest."""
    floor = max(totals.values(), default=0) / 500
    likely = [total for total, share in totals.items() if share > floor]
    if not likely:
        return []
    low, high = min(likely), max(likely)
    step = -((low - high - 1) // _ROWS)
    shares = [0.0] * ((high - low) // step + 1)
    for total, share in totals.items():
        if low <= total <= high:
            shares[(total - low) // step] += share
    starts = range(low, high + 1, step)
    return [(_span(start, min(high, start + step - 1)), share) for start, share in zip(starts, shares, strict=True)]


def _span(low: int, high: int) -> str:
    return str(low) if low == high else tr("{low} to {high}", low=low, high=high)
