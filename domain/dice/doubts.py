"""Expressions that parse, but cannot be meant or may well mean something else."""

import re
from collections.abc import Iterator

from rollbook.domain.dice.expression import Condition, Dice, Sum, dice_in, nodes_in
from rollbook.domain.messages import short, tr
from rollbook.domain.patterns import lazy_pattern
from rollbook.domain.refusal import Refusal

_TIMES = lazy_pattern(r"(\s*)x\s*([0-9]+)$", re.IGNORECASE)
_COUNTING = lazy_pattern(r"\s*c\s*s[<>=≤≥\s+-]*[0-9]+", re.IGNORECASE)
_RANGE = lazy_pattern(r"([0-9]{1,6})\s*-\s*([0-9]{1,6})")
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


def doubts(text: str, expression: Sum) -> Iterator[str]:
    for dice in _counted_and_added_to(expression):
        yield tr(
            "{dice} counts successes, so it comes to 0 or 1. "
            "Roll20's cs only marks a critical: for that, type {likely}",
            dice=short(_typed(text, dice)),
            likely=_uncounted(text, dice),
        )
    for dice in _of_known_size(expression):
        typed = _typed(text, dice)
        if (times := _TIMES.search(typed)) and (times[1] or int(times[2]) < dice.faces[-1]):
            yield tr(
                "{dice} explodes on {face}. To multiply, type {likely}",
                dice=short(typed),
                face=int(times[2]),
                likely=_multiplied(text, dice),
            )
        for condition in filter(None, (dice.reroll, dice.explode)):
            # Whoever means only the end face names it, so `<2` is most likely Roll20's, which includes the 2.
            if condition in (Condition("<", dice.faces[0] + 1), Condition(">", dice.faces[-1] - 1)):
                yield _inclusive_advice(text, dice, condition)
        if dice.die == 66 and not dice.digits:
            yield tr(
                "Under this session's rules a d66 is one die of 66 sides. For two d6 read as digits, "
                "type d6*10+d6, or start the next evening with: new --after SESSION"
            )
        elif dice.digits and (dice.count > 1 or dice.count_from) and not (dice.selection or dice.success):
            yield tr("Each d66 is two d6 read as digits, and {dice} adds those numbers up.", dice=short(typed))


def no_dice_warning(text: str) -> str:
    warning = tr("{expression} has no dice, so nothing was rolled.", expression=short(text))
    if found := _RANGE.fullmatch(text if "-" in text else f"1-{text}"):
        low, high = int(found[1]), int(found[2])
        if low < high and high - low + 1 != 66:
            sides = high - low + 1
            likely = f"d{sides}" + (f"{low - 1:+}" if low != 1 else "")
            advice = tr("For a number from {low} to {high}, type {likely}", low=low, high=high, likely=likely)
            return f"{warning} {advice}"
    return warning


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
    likely = re.sub(rf"{sign}(?=[\s+-]*0*{abs(number)}(?![0-9]))", f"{sign}=", _typed(text, dice))
    return tr(
        "Here {sign}{number} leaves out the {number}, while Roll20's includes it. To include it, type {likely}",
        sign=sign,
        number=number,
        likely=_instead(text, dice, likely),
    )


def _counted_and_added_to(expression: Sum) -> Iterator[Dice]:
    """Single dice that count successes, in a sum with something that does not."""
    found: dict[Dice, None] = {}
    for node in nodes_in(expression):
        if isinstance(node, Sum):
            counted = [[dice for dice in dice_in(Sum((each,))) if dice.success] for each in node.summands]
            if not all(counted) and sum(map(len, counted)) == 1:
                found |= {dice: None for each in counted for dice in each if _is_one_die(dice)}
    return iter(found)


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
    return _instead(text, dice, _TIMES.sub(r"*\2", _typed(text, dice)))


def _instead(text: str, dice: Dice, likely: str) -> str:
    """The whole expression with these dice respelt, or only they if it is long."""
    whole = text[: dice.span[0]] + likely + text[dice.span[1] :]
    return whole if len(whole) <= _LONGEST_SHOWN else short(likely)
