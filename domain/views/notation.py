"""Dice notation, in the words that a page gives a player."""

import re

from rollbook.domain.kernel.messages import tr, translatable, trn
from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.domain.kernel.text import in_words, worded

_DIE = lazy_pattern(r"\[[^\]]*\]|@\w+|(?<![^\W\d])(\d*)d(F|%|\d+|\([^()]*\))((?:!|x|r|k|d[hl]|cs|oe)[a-z!<>=\d]*)?")
_OPERATION = lazy_pattern(r"(kh|kl|dh|dl|cs|ro|r|oeh|oel|oe|!!|!|x)([<>=]*\d*)")
_AFTER_BRACES = lazy_pattern(r"(?<=\})((?:[kd][hl]\d*)+)")
_OPERATIONS = {
    "kh": translatable("best {number}"),
    "kl": translatable("worst {number}"),
    "dh": translatable("without the best {number}"),
    "dl": translatable("without the worst {number}"),
    "cs": translatable("counting each {number}"),
    "r": translatable("rerolling {number}"),
    "ro": translatable("rerolling {number} once"),
    "oeh": translatable("open-ended upwards"),
    "oel": translatable("open-ended downwards"),
    "oe": translatable("open-ended"),
}


def dice_text(expression: str) -> str:
    """`2d6+3` is known at every table, and stays. `4dF`, `kh3` and `@str` are not."""
    if not expression.strip("0123456789d+- "):
        return expression
    words = _AFTER_BRACES.sub(lambda found: _operations(found[1]), _DIE.sub(_die, in_words(expression)))
    return expression if words == expression else worded(expression, words)


def _die(found: re.Match[str]) -> str:
    count, sides, operations = found.groups()
    if sides is None:
        return found[0] if found[0].startswith("[") else _unmarked_stats(found[0])
    if sides == "F":
        dice = trn("{count} Fate die", "{count} Fate dice", int(count)) if count else tr("Fate dice")
    else:
        dice = f"{count}d{100 if sides == '%' else _unmarked_stats(sides)}"
    return dice + _operations(operations or "")


def _unmarked_stats(text: str) -> str:
    return text.replace("@", "").replace("_", " ")


def _operations(typed: str) -> str:
    if not typed or _OPERATION.sub("", typed):
        return typed
    return f" ({', '.join([_operation(*each) for each in _OPERATION.findall(typed)])})"


def _operation(code: str, number: str) -> str:
    number = number.replace(">=", "≥").replace("<=", "≤").removeprefix("=")
    if code in _OPERATIONS:
        return tr(_OPERATIONS[code], number=number or 1)
    return tr("exploding on {number}", number=number) if number else tr("exploding")
