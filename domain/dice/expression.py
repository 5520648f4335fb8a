"""The shape of a dice expression, and what each part means for a single face."""

import math
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from rollbook.domain.chance.faces import Die, faces_of
from rollbook.domain.chance.tally import Term
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import Value, replace

Exact = int | Fraction
Stats = Callable[[str], Term]

LARGEST_TOTAL = 2**53 - 1
"""The largest whole number that every JSON reader holds exactly."""
MOST_SIDES = 1_000_000
OPEN_HIGH = 96
OPEN_LOW = 5
D66_FACES = tuple(10 * tens + units for tens in faces_of(6) for units in faces_of(6))

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
ROUNDINGS: dict[str, Callable[[Exact], int]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda value: math.floor(value + Fraction(1, 2)),
}


class NoDice(Refusal):
    """A count from the sheet came to 0 or less. No die has been drawn, so another expression may be rolled instead."""


class Condition(Value):
    comparison: str
    number: int

    def holds(self, face: int) -> bool:
        return COMPARISONS[self.comparison](face, self.number)


class Selection(Value):
    keep: bool
    highest: bool
    count: int

    def counting(self, values: Sequence[Exact]) -> set[int]:
        """The places of the values that count. Of equal values, the first is picked."""
        places = range(len(values))
        picked = set(sorted(places, key=values.__getitem__, reverse=self.highest)[: self.count])
        return picked if self.keep else set(places) - picked

    def as_keeping(self, among: int) -> "Selection":
        count = min(self.count, among)
        return Selection(True, self.highest, count) if self.keep else Selection(True, not self.highest, among - count)


class Bracket(Value):
    """A count or a size that is still to be worked out. It holds no dice."""

    inside: "Sum | Rounded"
    text: str


class Dice(Value):
    count: int
    die: Die
    reroll: Condition | None = None
    reroll_once: bool = False
    explode: Condition | None = None
    selection: Selection | None = None
    success: Condition | None = None
    open_ended: Literal["", "oe", "oeh", "oel"] = ""
    digits: bool = False
    """Whether each die is two d6, read as tens and units."""
    span: tuple[int, int] = (0, 0)
    """Where they stand in the text."""
    compounds: bool = False
    """Whether an explosion adds to its own die, and is not a die by itself."""
    count_from: Bracket | None = None
    sides_from: Bracket | None = None
    """While either is set, `count` or `die` only holds its place: see `sizes.sized`."""
    explodes_on_top: bool = False
    """Whether `explode` follows the size, when that comes from a bracket."""

    @property
    def faces(self) -> Sequence[int]:
        return D66_FACES if self.digits else faces_of(self.die)

    def telling_faces(self, *conditions: Condition) -> set[int]:
        """A condition changes its answer only next to its number, so these faces stand for all the rest."""
        faces = self.faces
        if self.digits:
            return set(faces)
        near = {each.number + step for each in conditions for step in (-1, 0, 1)}
        return {face for face in near if face in faces} | {faces[0], faces[-1]}

    @property
    def is_plain(self) -> bool:
        options = self.reroll or self.explode or self.selection or self.success or self.open_ended
        return not (options or self.digits or self.count_from or self.sides_from)

    @property
    def never_ends(self) -> bool:
        endless = [each for each in (self.explode, None if self.reroll_once else self.reroll) if each]
        return all(any(each.holds(face) for each in endless) for face in self.telling_faces(*endless))

    def rerolls(self, face: int) -> bool:
        return self.reroll is not None and self.reroll.holds(face)

    def explodes(self, face: int) -> bool:
        return self.explode is not None and self.explode.holds(face)

    def score(self, face: int) -> int:
        return int(self.success.holds(face)) if self.success else face

    def opens(self, first: int) -> int:
        """1 if this first die opens the roll upward, -1 if downward, else 0."""
        if first >= OPEN_HIGH and self.open_ended in ("oe", "oeh"):
            return 1
        return -1 if first <= OPEN_LOW and self.open_ended in ("oe", "oel") else 0


class Number(Value):
    value: Exact


class StatName(Value):
    name: str


class Summand(Value):
    sign: int
    factors: "tuple[tuple[str, Node], ...]"
    """Each with the `*` or `/` before it; the first has `*`. `//` is a division that is rounded down at once."""
    text: str


class Sum(Value, cache_hash=True):
    summands: tuple[Summand, ...]


class Group(Value):
    """Several totals, of which some count: `{a,b}kh`, `max(a,b)` or `min(a,b)`."""

    members: tuple[Sum, ...]
    selection: Selection


class Rounded(Value):
    way: str
    """One of `ROUNDINGS`."""
    inside: Sum


Node = Dice | Number | StatName | Sum | Group | Rounded


def nodes_in(node: Node) -> Iterator[Node]:
    yield node
    if isinstance(node, Sum):
        for summand in node.summands:
            for _, factor in summand.factors:
                yield from nodes_in(factor)
    elif isinstance(node, Group):
        for member in node.members:
            yield from nodes_in(member)
    elif isinstance(node, Rounded):
        yield from nodes_in(node.inside)
    elif isinstance(node, Dice):
        for bracket in filter(None, (node.count_from, node.sides_from)):
            yield from nodes_in(bracket.inside)


@lru_cache(maxsize=256)
def dice_in(node: Node) -> tuple[Dice, ...]:
    return tuple(each for each in nodes_in(node) if isinstance(each, Dice))


def with_dice(expression: Sum, change: Callable[[Dice], Node]) -> Sum:
    """With each term of dice changed, in the order that they are rolled."""

    def changed(node: Node) -> Node:
        match node:
            case Dice():
                return change(node)
            case Sum():
                return with_dice(node, change)
            case Group():
                return replace(node, members=tuple(with_dice(member, change) for member in node.members))
            case Rounded():
                return replace(node, inside=with_dice(node.inside, change))
        return node

    return Sum(
        tuple(
            replace(summand, factors=tuple((sign, changed(factor)) for sign, factor in summand.factors))
            for summand in expression.summands
        )
    )


def sum_of(parts: Iterable[Node]) -> Sum:
    return Sum(tuple(Summand(1, (("*", part),), "") for part in parts))


def apply(sign: str, left: Exact, right: Exact) -> Exact:
    if sign == "*":
        return left * right
    if not right:
        raise Refusal(tr("That divides by 0. Change the expression so that it cannot."))
    return left // right if sign == "//" else Fraction(left) / right


def may_go_on(dice: Dice) -> bool:
    """Whether a face can call for another."""
    return bool(dice.reroll or dice.explode or dice.open_ended)


def is_percentile(dice: Sequence[Dice]) -> bool:
    """Whether the first of these is one plain d100."""
    return [(each.count, each.die, each.is_plain) for each in dice[:1]] == [(1, 100, True)]
