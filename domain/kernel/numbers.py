"""Whole numbers as they are typed, and how large one may be."""

from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.domain.kernel.refusal import Refusal

LARGEST_NUMBER = 1_000_000_000
WHOLE = lazy_pattern(r"[+-]?[0-9]+")


def whole(text: str, what: str) -> int:
    if not text:
        raise Refusal(tr("{what} must be a whole number, such as 3, not nothing.", what=what))
    if not WHOLE.fullmatch(text):
        raise Refusal(tr("{what} must be a whole number, such as 3, not {text}.", what=what, text=short(text)))
    if len(text) > 20 or abs(int(text)) > LARGEST_NUMBER:
        raise Refusal(tr("{what} must be no further from 0 than {limit:,}.", what=what, limit=LARGEST_NUMBER))
    return int(text)
