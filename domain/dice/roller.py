"""Rolling an expression. Dropped and exploded dice stay in the result."""

import math
from collections import deque
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, starmap
from typing import assert_never

from rollbook.domain.chance.draw import Draw
from rollbook.domain.chance.faces import Die
from rollbook.domain.chance.tally import Face, Mark, Tally, Term
from rollbook.domain.dice.expression import (
    LARGEST_TOTAL,
    OPEN_HIGH,
    ROUNDINGS,
    Dice,
    Exact,
    Group,
    Node,
    Number,
    Rounded,
    StatName,
    Stats,
    Sum,
    Summand,
    apply,
    dice_in,
)
from rollbook.domain.dice.sizes import sized
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace

__all__ = ["ROUNDED_DOWN", "Stats", "roll"]

ROUNDED_DOWN = "rounded down"
"""The label of a total with a fraction in it. It is stored in events, so it never changes."""


def roll(
    expression: Sum, draw: Draw, stats: Stats, *, alone: bool = True, firsts: list[Sequence[int]] | None = None
) -> Tally:
    """Only dice that are `alone` in their draw can be entered as a sum.

    `firsts` is given the faces of each term's dice, after any re-rolls and without their explosions.
    """
    expression = sized(expression, stats)
    rolling = _Rolling(draw, stats, _summable(expression) if alone else (), firsts)
    terms = list(starmap(rolling.term, _with_blank_terms(expression)))
    values = rolling.values
    exact = sum(values)
    total = math.floor(exact)
    if max(total, *values) > LARGEST_TOTAL or min(total, *values) < -LARGEST_TOTAL:
        raise Refusal(tr("That total is too large to record exactly. Keep it within {limit:,}.", limit=LARGEST_TOTAL))
    if type(exact) is not int and any(value != int(value) for value in values):
        terms = [Term("faces", total, ROUNDED_DOWN)]
    return Tally(draw.who.id, draw.source if dice_in(expression) else None, tuple(rolling.faces), tuple(terms), total)


@lru_cache(maxsize=256)
def _with_blank_terms(expression: Sum) -> tuple[tuple[Summand, Term | str], ...]:
    return tuple((summand, _blank_term(summand)) for summand in expression.summands)


def _blank_term(summand: Summand) -> Term | str:
    """Its term but for the value, or the name of the stat that gives that."""
    match summand.factors:
        case [(_, StatName(name))]:
            return name
        case [(_, Number())]:
            return Term("modifier", 0, summand.text.partition("[")[2].rstrip("]"))
    has_dice = any(dice_in(factor) for _, factor in summand.factors)
    return Term("faces" if has_dice else "modifier", 0, summand.text)


@lru_cache(maxsize=256)
def _summable(expression: Sum) -> tuple[Die, ...]:
    """Its dice, if their sum will do for their faces: plain ones, either in one term or simply added together."""
    dice = dice_in(expression)
    added = [each for each in expression.summands if each.sign == 1 and len(each.factors) == 1]
    are_added = len(dice) in (1, sum(isinstance(each.factors[0][1], Dice) for each in added))
    if not (are_added and all(each.is_plain for each in dice)):
        return ()
    return tuple(each.die for each in dice for _ in range(each.count))


def _chains(dice: Dice, rolled: list[int], standing: list[int]) -> list[list[int]]:
    """The places of each die and of its explosions. Explosions go to the dice in the order that those exploded."""
    chains = [[index] for index in standing[: dice.count]]
    waiting = deque(chain for chain in chains if dice.explodes(rolled[chain[0]]))
    for index in standing[dice.count :]:
        chain = waiting.popleft()
        chain.append(index)
        if dice.explodes(rolled[index]):
            waiting.append(chain)
    return chains


class _Rolling:
    def __init__(self, draw: Draw, stats: Stats, summable: Sequence[Die], firsts: list[Sequence[int]] | None) -> None:
        self.draw, self.stats, self.firsts = draw, stats, firsts
        self.faces: list[Face] = []
        self.values: list[Exact] = []
        """What each term came to, before rounding."""
        self.entered_sum = draw.sum_only(summable) if summable else None

    def term(self, summand: Summand, blank: Term | str) -> Term:
        if isinstance(blank, str):
            blank = self.stats(blank)
            value: Exact = summand.sign * blank.value
        elif type(node := summand.factors[0][1]) is Dice and len(summand.factors) == 1:
            value = summand.sign * self.dice(node)
        else:
            value = self.summand(summand)
        self.values.append(value)
        return replace(blank, value=int(value))

    def summand(self, summand: Summand) -> Exact:
        value: Exact = 1
        for operation, factor in summand.factors:
            value = apply(operation, value, self.value(factor))
        return summand.sign * value

    def value(self, node: Node) -> Exact:
        match node:
            case Dice():
                return self.dice(node)
            case Number():
                return node.value
            case StatName():
                return self.stats(node.name).value
            case Sum():
                return sum(self.summand(summand) for summand in node.summands)
            case Group():
                return self.group(node)
            case Rounded():
                return ROUNDINGS[node.way](self.value(node.inside))
            case _:
                assert_never(node)

    def dice(self, dice: Dice) -> int:
        if self.entered_sum is not None:
            value, self.entered_sum = self.entered_sum, 0
            return value
        if not dice.is_plain or self.firsts is not None:
            return self.open_ended(dice) if dice.open_ended else self.pool(dice)
        total = 0
        for _ in range(dice.count):
            total += (face := self.draw.die(dice.die))
            self.faces.append(Face(dice.die, face))
        return total

    def group(self, group: Group) -> Exact:
        """Member by member. Every die of a member that does not count is marked as dropped."""
        values, starts = [], [len(self.faces)]
        for member in group.members:
            values.append(self.value(member))
            starts.append(len(self.faces))
        counting = group.selection.counting(values)
        for at, (start, end) in enumerate(pairwise(starts)):
            if at not in counting:
                self.faces[start:end] = [replace(face, mark="dropped") for face in self.faces[start:end]]
        return sum(values[at] for at in counting)

    def pool(self, dice: Dice) -> int:
        """A term's first dice, then their re-rolls, then their explosions, wave after wave."""
        rolled: list[int] = []
        standing: list[int] = []
        count, wanted = dice.count, ""
        while count:
            wave = self.settle(dice, rolled, count, wanted)
            standing += wave
            count = sum(dice.explodes(rolled[index]) for index in wave) if dice.explode else 0
            if count:
                wanted = tr("exploding d{die}", die=dice.die)
        if self.firsts is not None:
            self.firsts.append([rolled[index] for index in standing[: dice.count]])
        if dice.compounds:
            chains = _chains(dice, rolled, standing)
            values = [sum(rolled[index] for index in chain) for chain in chains]
        else:
            values = [rolled[index] for index in standing]
        kept = dice.selection.counting(values) if dice.selection else range(len(values))
        counting = {index for at in kept for index in chains[at]} if dice.compounds else {standing[at] for at in kept}
        for index, face in enumerate(rolled):
            mark: Mark = "dropped" if index not in counting else "exploded" if dice.explodes(face) else ""
            if dice.digits:
                self.faces += [Face(6, face // 10, "" if mark == "exploded" else mark), Face(6, face % 10, mark)]
            else:
                self.faces.append(Face(dice.die, face, mark))
        return sum([dice.score(values[at]) for at in kept])

    def settle(self, dice: Dice, rolled: list[int], count: int, wanted: str) -> list[int]:
        """Roll `count` dice and their re-rolls onto `rolled`; give the places of those that stand."""
        standing: list[int] = []
        may_reroll = dice.reroll is not None
        while count:
            first = len(rolled)
            rolled += [self.draw.d66(wanted) if dice.digits else self.draw.die(dice.die, wanted) for _ in range(count)]
            stand = [at for at in range(first, len(rolled)) if not (may_reroll and dice.rerolls(rolled[at]))]
            standing += stand
            count -= len(stand)
            if count:
                may_reroll, wanted = not dice.reroll_once, tr("re-rolled d{die}", die=dice.die)
        return standing

    def open_ended(self, dice: Dice) -> int:
        firsts = [self.draw.die(100) for _ in range(dice.count)]
        self.faces += [Face(100, first, "exploded" if dice.opens(first) else "") for first in firsts]
        if self.firsts is not None:
            self.firsts.append(firsts)
        total = sum(firsts)
        for direction in filter(None, map(dice.opens, firsts)):
            face = OPEN_HIGH
            while face >= OPEN_HIGH:
                face = self.draw.die(100, tr("open roll"))
                total += direction * face
                self.faces.append(Face(100, face, "exploded" if face >= OPEN_HIGH else ""))
        return total
