"""How a printed table is rolled: by the dice in its heading, or by its rows' weights."""

import re
from collections.abc import Sequence
from fractions import Fraction
from math import lcm

from rollbook.domain.dice.expression import MOST_SIDES
from rollbook.domain.features.result_tables.spans import Span
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.syntax.cells import Row, cell_value, naming
from rollbook.domain.syntax.line import plain_signs

_DIE = r"(?:[0-9]{0,2}[dwкk](?:[0-9]{1,6}|%)|[0-9]{1,2}df)"
_SUM = lazy_pattern(rf"(?<!\w){_DIE}(?: ?[+-] ?(?:{_DIE}|[0-9]{{1,6}}))*(?!\w)")
_TERM = lazy_pattern(r"([+-]?)([0-9]*)(?:[dwкk]([0-9]+|%|f))?")
_MORE_DICE = lazy_pattern(rf"{_DIE} ?(?:[*x×/,&!]|k[hl]?|d[hl]) ?(?:[0-9]|{_DIE})|{_DIE}!")
_WEIGHT = lazy_pattern(r"([0-9]{1,9}(?:[.,][0-9]{1,9})?|[0-9]{1,6}/[1-9][0-9]{0,5}) ?(%?)")


def names_dice(heading: str) -> bool:
    if len(heading) > 30 or len(re.findall(r"[^\W\d]{2,}", heading)) > 2:
        return False
    return bool(_SUM.search(heading) or _MORE_DICE.search(heading))


def dice_for(heading: str, lowest: Span, highest: Span) -> str | None:
    """The dice that a heading names, if any. Each of their totals must have a row."""
    heading = plain_signs(heading)
    if _MORE_DICE.search(heading):
        raise Refusal(
            tr(
                "The heading {heading} is not a sum of dice, such as 2d6 or d8+d12. "
                "Head the column roll, and name the dice when you roll on it.",
                heading=short(heading),
            )
        )
    found = _SUM.search(heading)
    if not found:
        return None
    dice, low, high = _summed(found[0].replace(" ", ""))
    if low == 1 and (lowest.start, highest.end) == (0, high - 1):
        return f"{dice}-1"  # The table counts its die from 0.
    if heading[found.end() :].lstrip().startswith(("+", "-")):
        return dice  # As in `d20 + level`, which has no fixed ends.
    is_open_below = not lowest.single and lowest.end == lowest.start
    if lowest.start > low and not is_open_below:
        raise _uncovered(dice, low, min(lowest.start - 1, high))
    if highest.end is not None and highest.end < high:
        raise _uncovered(dice, max(highest.end + 1, low), high)
    return dice


def _summed(text: str) -> tuple[str, int, int]:
    """In Rollbook's spelling, with the lowest and the highest total."""
    dice, low, high = "", 0, 0
    for sign, number, sides in filter(any, _TERM.findall(text)):
        sides = {"%": "100", "00": "100", "f": "F"}.get(sides, sides)
        dice += f"{sign}{number}d{sides}" if sides else f"{sign}{number}"
        faces = {"": (1, 1), "F": (-1, 1), "66": (11, 66)}.get(sides) or (1, int(sides))
        ends = [face * int(f"{sign}{number or 1}") for face in faces]
        low, high = low + min(ends), high + max(ends)
    return dice, low, high


def _uncovered(dice: str, first: int, last: int) -> Refusal:
    gap = str(first) if first == last else f"{first}-{last}"
    return Refusal(
        tr("No row covers {gap}, which {dice} can roll. Add a row, or mend the heading.", gap=gap, dice=dice)
    )


def weighted_spans(heading: str, cells: Sequence[tuple[Row, str]]) -> dict[int, Span]:
    """The numbers that each row takes on one die, by row number. A row that weighs nothing takes none."""
    weights = {}
    for row, cell in cells:
        found = _WEIGHT.fullmatch(cell_value(cell))
        with naming(row):
            if not found or re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", found[0]):
                raise Refusal(tr("{cell} is not a weight, such as 3 or 25%.", cell=short(cell)))
        weights[row.number] = Fraction(found[1].replace(",", "."))
    total = sum(weights.values())
    if total != 100 and ("%" in heading or any("%" in cell for _, cell in cells)):
        raise Refusal(tr("The chances add up to {total}%. Make them add up to 100%.", total=f"{float(total):g}"))
    spans, end, scale = {}, 0, 1
    for weight in weights.values():
        scale = min(lcm(scale, weight.denominator), 10**12)
    if not 0 < total * scale <= MOST_SIDES:
        raise Refusal(tr("The weights must be whole numbers that add up to between 1 and {most:,}.", most=MOST_SIDES))
    for number, weight in weights.items():
        if weight:
            start, end = end + 1, end + int(weight * scale)
            spans[number] = Span(str(weight), start, end, single=start == end)
    return spans
