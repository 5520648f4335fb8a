"""Expressions that parse, but cannot be meant or may well mean something else. Each is refused as it is typed."""

import re
from collections.abc import Iterator
from functools import partial

from rollbook.domain.dice.expression import Condition, Dice, Sum, dice_in, nodes_in
from rollbook.domain.dice.parser import parse, parses
from rollbook.domain.dice.spellings import outside_labels
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.domain.kernel.refusal import Refusal

_TIMES = lazy_pattern(r"(?<!\s)\s*x\s*([0-9]+)", re.IGNORECASE)
_COUNTING = lazy_pattern(r"\s*c\s*s[<>=≤≥\s+-]*[0-9]+", re.IGNORECASE)
_BARE = lazy_pattern(r"([<>])([\s+−–-]*)([0-9]+)")
_RANGE = lazy_pattern(r"([0-9]{1,6})\s*[-−–]\s*([0-9]{1,6})\s*([+-].*)?")
_LONGEST_SHOWN = 80


def check_conditions(text: str, expression: Sum) -> None:
    """Refuses a condition that no face can meet."""
    for dice in _of_known_size(expression):
        for condition in filter(None, (dice.success, dice.explode, dice.reroll)):
            if condition is dice.success and dice.compounds and condition.number >= dice.faces[-1]:
                continue  # A die that adds up its explosions goes past its top face.
            if not any(map(condition.holds, dice.telling_faces(condition))):
                problem = tr(
                    "No face of a d{die} meets the condition in {dice}.", die=dice.die, dice=short(_typed(text, dice))
                )
                raise Refusal(f"{problem} {_advice(text, dice, condition)}")


def check_plain(text: str) -> None:
    """Refuses a spelling on which rollers disagree, and offers a plain one for each meaning."""
    if not parses(text):
        return
    expression, ours = parse(text), plainly(text)
    if dice := next(_counted_and_added_to(expression), None):
        raise Refusal(
            tr(
                "Rollers disagree on {dice}. For the total, type {total}. To count it as 0 or 1, type {counted}",
                dice=short(_typed(text, dice)),
                total=_uncounted(text, dice),
                counted=_shown(ours),
            )
        )
    if (theirs := outside_labels(text, partial(_TIMES.sub, r"*\1"))) != text:
        raise Refusal(
            tr(
                "Rollers disagree on x with a number. To multiply, type {times}. To explode on that face, type {face}",
                times=_shown(theirs),
                face=_shown(ours),
            )
        )
    if ours != text:
        raise Refusal(
            tr(
                "Rollers disagree on a bare < or >. To include the number, type {included}. "
                "To leave it out, type {left_out}",
                included=_shown(outside_labels(text, _including)),
                left_out=_shown(ours),
            )
        )
    if not dice_in(expression) and (found := _RANGE.fullmatch(text)) and int(found[1]) < int(found[2]):
        low, high, rest = int(found[1]), int(found[2]), found[3] or ""
        raise Refusal(
            tr(
                "{expression} could be a range or a sum. For a number from {low} to {high}, type {dice}. "
                "For the sum, type {sum}",
                expression=short(text),
                low=low,
                high=high,
                dice=_shown(die_for(low, high) + rest),
                sum=_shown(f"{low - high}{rest}"),
            )
        )


def plainly(text: str) -> str:
    """What an expression means here, in the spelling that can mean nothing else."""
    if not parses(text):
        return text
    for start, end in sorted((dice.span for dice in _counted_and_added_to(parse(text))), reverse=True):
        text = f"{text[:start]}({text[start:end]}){text[end:]}"
    return outside_labels(text, lambda part: _BARE.sub(_leaving_out, _TIMES.sub(r"!\1", part)))


def die_for(low: int, high: int) -> str:
    sides = high - low + 1
    return ("d(66)" if sides == 66 else f"d{sides}") + (f"{low - 1:+}" if low != 1 else "")


def _leaving_out(bare: re.Match[str]) -> str:
    number = int(bare[3]) * (-1) ** sum(map(bare[2].count, "-−–"))
    return f"{bare[1]}={number + 1 if bare[1] == '>' else number - 1}"


def _including(text: str) -> str:
    return _BARE.sub(r"\1=\2\3", text)


def _shown(text: str) -> str:
    return text if len(text) <= _LONGEST_SHOWN else short(text)


def _of_known_size(expression: Sum) -> Iterator[Dice]:
    return (dice for dice in dice_in(expression) if not dice.sides_from)


def _advice(text: str, dice: Dice, condition: Condition) -> str:
    if condition is dice.success and _is_one_die(dice):
        return tr(
            "Here cs counts successes, while Roll20's only marks a critical. For the total, type {likely}",
            likely=_uncounted(text, dice),
        )
    if condition is dice.explode and _TIMES.search(_typed(text, dice)):
        return tr("Here x explodes dice. To multiply, type {likely}", likely=_multiplied(text, dice))
    if condition.comparison in ("<", ">") and condition.number in dice.faces:
        return _inclusive_advice(text, dice, condition)
    return tr("Name a face from {least} to {most}.", least=dice.faces[0], most=dice.faces[-1])


def _inclusive_advice(text: str, dice: Dice, condition: Condition) -> str:
    sign, number = condition.comparison, condition.number
    return tr(
        "Here {sign}{number} leaves out the {number}, while Roll20's includes it. To include it, type {likely}",
        sign=sign,
        number=number,
        likely=_instead(text, dice, outside_labels(_typed(text, dice), _including)),
    )


def _counted_and_added_to(expression: Sum) -> Iterator[Dice]:
    """Single dice that count successes, in a sum with something that does not. Roll20's only mark a critical."""
    for node in nodes_in(expression):
        if isinstance(node, Sum) and len(node.summands) > 1:
            counted = [dice for dice in dice_in(node) if dice.success]
            factors = (factor for each in node.summands for _, factor in each.factors)
            if len(counted) == 1 and _is_one_die(counted[0]) and counted[0] in factors:
                yield counted[0]


def _is_one_die(dice: Dice) -> bool:
    chosen = dice.selection
    if dice.count_from:
        return chosen is not None and chosen.keep and chosen.count == 1
    return (dice.count if not chosen else chosen.count if chosen.keep else dice.count - chosen.count) == 1


def _typed(text: str, dice: Dice) -> str:
    return text[slice(*dice.span)]


def _uncounted(text: str, dice: Dice) -> str:
    return _instead(text, dice, _COUNTING.sub("", _typed(text, dice)))


def _multiplied(text: str, dice: Dice) -> str:
    return _instead(text, dice, outside_labels(_typed(text, dice), partial(_TIMES.sub, r"*\1")))


def _instead(text: str, dice: Dice, likely: str) -> str:
    """The whole expression with these dice respelt, or only they if it is long."""
    whole = text[: dice.span[0]] + likely + text[dice.span[1] :]
    return whole if len(whole) <= _LONGEST_SHOWN else short(likely)
