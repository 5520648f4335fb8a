"""How other rollers and other languages write dice.

A spelling with one meaning is rewritten before it is stored, so the parser and every rules version know only our own.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial

from rollbook.domain.kernel.messages import tr, translatable
from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.domain.kernel.refusal import Refusal

_HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_LABEL_OR_STAT = lazy_pattern(r"(\[[^\[\]]*\]|@\w+)")
_INLINE_ROLL = lazy_pattern(r"\[\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\]")
_CHAT_COMMAND = lazy_pattern(r"^[/!.]r(?:oll)?\s+", re.IGNORECASE)
_SECRET_CHAT_COMMAND = lazy_pattern(r"/(?:gm?|b|blind|s|self|p|private)r(?:oll)?\b", re.IGNORECASE)
_DIE = r"d\s*(?:[0-9]+|%|f)"
_CRITICAL_MARK = r"c[sf]\s*(?:[<>]?=?)\s*[0-9]+"

_SAME = (
    (r"(?<![^\W\d])[wкд](?=[0-9%])", "d"),
    (r"(?<![a-z])rr(?![a-z])", "r"),
    (rf"({_DIE}[!<>=xro0-9\s]{{0,30}}k)(?![a-z]|\s*[hl])", r"\1h"),
    (r"(\}\s*k)(?![a-z]|\s*[hl])", r"\1h"),
)
_LIKELY = (
    (
        rf"(?:{_CRITICAL_MARK})?cf\s*[<>]?=?\s*[0-9]+(?:{_CRITICAL_MARK})*",
        "",
        translatable("Roll20's cs and cf only colour criticals and fumbles. Leave them out: {likely}"),
    ),
    (
        r"(?<=[0-9)])\s*[xх·]\s*(?=[0-9.(])",
        "*",
        translatable("To multiply, type {likely}"),
    ),
    (
        r"(?<![\w%!])([0-9]*)[kt](?=[0-9])",
        r"\1d",
        translatable("Dice are written with a d, and kh keeps the highest. Did you mean {likely}?"),
    ),
    (
        r"@\{(?:[^{}|]*\|)?(\w+)\}",
        r"@\1",
        translatable("A stat takes no braces: {likely}"),
    ),
    (
        r"(?<![0-9])1?(d[0-9]+)((?:\s*[-+]\s*[0-9]+)*)\s*adv(?:antage)?\b",
        r"2\1kh\2",
        translatable("For advantage, roll two and keep the higher: {likely}"),
    ),
    (
        r"(?<![0-9])1?(d[0-9]+)((?:\s*[-+]\s*[0-9]+)*)\s*dis(?:adv|advantage)?\b",
        r"2\1kl\2",
        translatable("For disadvantage, roll two and keep the lower: {likely}"),
    ),
    (
        r"(?<=[0-9])\s*(?:dc|ac|tn|vs?\.?)\s*(?=[0-9]+$)",
        " vs ",
        translatable("A target follows the word vs: {likely}"),
    ),
)
LONGEST_GUESSED = 200


def half_width(text: str) -> str:
    return text.translate(_HALF_WIDTH)


def respell(text: str) -> str:
    if found := _SECRET_CHAT_COMMAND.match(text):
        raise Refusal(
            tr("{command} is another roller's secret roll. Leave it out, and add --secret.", command=found[0])
        )
    text = _CHAT_COMMAND.sub("", text)
    whole = _INLINE_ROLL.fullmatch(text)
    text = whole[1].strip() if whole else text
    text = outside_labels(_INLINE_ROLL.sub(r"(\1)", text), half_width)
    for pattern, ours in _SAME:
        text = _rewritten(text, pattern, ours)
    return text


def likely_spellings(text: str) -> Iterator[tuple[str, str]]:
    """Guesses at an expression that could not be read, each with the sentence that offers it."""
    if len(text) <= LONGEST_GUESSED:
        for pattern, ours, advice in _LIKELY:
            if (likely := _rewritten(text, pattern, ours)) != text:
                yield likely, tr(advice, likely=likely)
        likely = re.sub(r"(?<![^\W\d])d(@\w+)", r"d(\1)", re.sub(r"(@\w+)\s+d(?=[0-9%f(@])", r"(\1)d", text))
        if likely != text:
            yield likely, tr("A count or a size from the sheet goes in brackets: {likely}", likely=likely)


def _rewritten(text: str, pattern: str, ours: str) -> str:
    return outside_labels(text, partial(re.compile(pattern, re.IGNORECASE).sub, ours))


def outside_labels(text: str, change: Callable[[str], str]) -> str:
    return "".join(part if at % 2 else change(part) for at, part in enumerate(_LABEL_OR_STAT.split(text)))
