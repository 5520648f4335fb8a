"""The numbers that one row of a table covers, as books print them."""

import re

from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.numbers import WHOLE, whole
from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import Value
from rollbook.domain.syntax.cells import cell_value

_N = r"([+-]?[0-9]+)"
_OR = "(?:or|and|&|o|edo)"
_RANGE = lazy_pattern(rf"{_N} ?(?:-|\.\.\.?|to|a|al|bis|~|〜) ?{_N}")
_LIST = lazy_pattern(r"[0-9]+(?:(?:, ?| or | o | edo )[0-9]+)+")
_UPWARD = lazy_pattern(
    rf"{_N} ?(?:\+|{_OR} (?:more|higher|above|over|up|mas|piu|gehiago))|(?:>=|≥) ?{_N}|(?:>|over|above) ?{_N}"
)
_DOWNWARD = lazy_pattern(
    rf"{_N} {_OR} (?:less|lower|below|under|menos|meno|gutxiago)|(?:<=|≤|up to) ?{_N}|(?:<|under|below) ?{_N}"
)
_DATE = lazy_pattern(
    r"[0-9]{1,4}([/.-])[0-9]{1,2}\1[0-9]{1,4}(?:[ t][0-9:]+)?|[0-9]{1,2}/[0-9]{1,4}|[0-9]+月[0-9]+日"
    r"|[0-9]{1,2}[-. /]+[^\W\d]{3,4}\.?(?:[-. /][0-9]{2,4})?|[^\W\d]{3,4}\.?[-. /][0-9]{1,4}"
)


class Span(Value):
    text: str
    start: int
    end: int | None
    """None for `101+`."""
    single: bool = False
    """One bare number, which may be all of its row or only the start."""


def _plain(text: str) -> str:
    text = re.sub("[‐‑‒–—―−]", "-", fold(text)).removeprefix("'")
    return re.sub(r'^="(.*)"$', r"\1", text)


def looks_like_span(text: str) -> bool:
    forms = (WHOLE, _RANGE, _LIST, _UPWARD, _DOWNWARD, _DATE)
    return any(form.fullmatch(cell_value(_plain(text))) for form in forms)


def read_span(text: str) -> Span:
    plain = re.sub(r"^([0-9]+)--", r"\1-", _plain(text))  # A typed em dash arrives as two hyphens.
    if WHOLE.fullmatch(number := cell_value(plain)):
        return Span(number, _number(number), _number(number), single=True)
    if found := _RANGE.fullmatch(plain):
        return between(found[1], found[2], text)
    if found := _UPWARD.fullmatch(plain):
        return Span(text, _number(found[3]) + 1 if found[3] else _number(found[1] or found[2]), None)
    if found := _DOWNWARD.fullmatch(plain):
        top = _number(found[3]) - 1 if found[3] else _number(found[1] or found[2])
        return Span(text, top, top)
    if _LIST.fullmatch(plain):
        first, *rest = re.findall("[0-9]+", plain)
        numbers = [_number(first), *(hundred(each) or _number(each) for each in rest)]
        if numbers != list(range(numbers[0], numbers[0] + len(numbers))):
            raise Refusal(tr("{text} is not a run of numbers, such as 11,12. Give each a row.", text=short(text)))
        return Span(text, numbers[0], numbers[-1])
    if _DATE.fullmatch(plain):
        raise Refusal(
            tr(
                "{text} looks like a range that a spreadsheet turned into a date. "
                "Format the column as text and type the range again, or use the columns from and to.",
                text=short(text),
            )
        )
    raise Refusal(tr("{text} is not a whole number or a range, such as 41, 01-40 or 101+.", text=short(text)))


def between(first: str, last: str, text: str) -> Span:
    start, end = _number(first), _number(last)
    if end == 0 and start > 0:  # A spreadsheet saves 00 as 0.
        end = hundred(last) or (10 if start <= 10 and len(first) == 1 and start > 1 else 100)
    elif first == last and hundred(last):
        return Span(first, 0, 0, single=True)
    if end < start:
        raise Refusal(tr("{text} runs backwards. Put the lower number first.", text=short(text)))
    return Span(text, start, end)


def hundred(digits: str) -> int | None:
    """What percentile dice mean by all zeros."""
    return {"00": 100, "000": 1000}.get(digits)


def _number(digits: str) -> int:
    return whole(digits, "from")
