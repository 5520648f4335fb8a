"""Counts and sizes in brackets, such as `(@n)d6` and `d(@n)`. All are worked out before any die is drawn."""

import math
from functools import lru_cache
from typing import assert_never

from rollbook.domain.chance.draw import MOST_DICE
from rollbook.domain.dice.expression import (
    LARGEST_TOTAL,
    MOST_SIDES,
    ROUNDINGS,
    Bracket,
    Condition,
    Dice,
    Exact,
    Group,
    Node,
    NoDice,
    Number,
    Rounded,
    StatName,
    Stats,
    Sum,
    apply,
    dice_in,
    with_dice,
)
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import InternalError, Refusal
from rollbook.domain.kernel.value import replace


def sized(expression: Sum, stats: Stats) -> Sum:
    """The expression with a plain number for every count and size."""
    if not _has_brackets(expression):
        return expression
    expression = with_dice(expression, lambda dice: _with_sides(_with_count(dice, stats), stats))
    if (count := sum(dice.count for dice in dice_in(expression))) > MOST_DICE:
        raise Refusal(
            tr("That comes to {count:,} dice, and a roll has at most {limit:,}.", count=count, limit=MOST_DICE)
        )
    return expression


@lru_cache(maxsize=256)
def _has_brackets(expression: Sum) -> bool:
    return any(dice.count_from or dice.sides_from for dice in dice_in(expression))


def _with_count(dice: Dice, stats: Stats) -> Dice:
    if not dice.count_from:
        return dice
    count = _whole(dice.count_from, stats)
    if count < 1:
        raise NoDice(
            tr(
                "{bracket} comes to {count}, so there are no dice to roll. Type the dice to roll instead.",
                bracket=short(dice.count_from.text),
                count=count,
            )
        )
    return replace(dice, count=count, count_from=None)


def _with_sides(dice: Dice, stats: Stats) -> Dice:
    if not dice.sides_from:
        return dice
    sides, bracket = _whole(dice.sides_from, stats), short(dice.sides_from.text)
    if not 1 <= sides <= MOST_SIDES:
        raise Refusal(
            tr(
                "{bracket} comes to {sides}, and a die has from 1 to {limit:,} sides.",
                bracket=bracket,
                sides=sides,
                limit=MOST_SIDES,
            )
        )
    explode = Condition("=", sides) if dice.explodes_on_top else dice.explode
    dice = replace(dice, die=sides, sides_from=None, explode=explode)
    if dice.never_ends:
        raise Refusal(
            tr(
                "{bracket} comes to {sides}, so this roll could never end. Leave a face that stops it.",
                bracket=bracket,
                sides=sides,
            )
        )
    return dice


def _whole(bracket: Bracket, stats: Stats) -> int:
    number = math.floor(value_of(bracket.inside, stats))
    if abs(number) > LARGEST_TOTAL:
        raise Refusal(tr("{bracket} is too large for a count or a size of dice.", bracket=short(bracket.text)))
    return number


def value_of(node: Node, stats: Stats) -> Exact:
    """Of an expression with no dice."""
    match node:
        case Number():
            return node.value
        case StatName():
            return stats(node.name).value
        case Group():
            values = [value_of(member, stats) for member in node.members]
            return sum(values[at] for at in node.selection.counting(values))
        case Sum():
            total: Exact = 0
            for summand in node.summands:
                product: Exact = 1
                for operation, factor in summand.factors:
                    product = apply(operation, product, value_of(factor, stats))
                total += summand.sign * product
            return total
        case Rounded():
            return ROUNDINGS[node.way](value_of(node.inside, stats))
        case Dice():
            raise InternalError("The parser lets no dice into a count or a size.")
        case _:
            assert_never(node)
