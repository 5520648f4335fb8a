"""The shape of a dice expression, and what each part means for a single face."""

import operator
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Literal

from rollbook.domain.chance.faces import Die, faces_of
from rollbook.domain.refusal import Refusal
from rollbook.domain.value import Value

Exact = int | Fraction

LARGEST_TOTAL = 2**53 - 1
"""The largest whole number that every JSON reader holds exactly."""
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
        return not (self.reroll or self.explode or self.selection or self.success or self.open_ended or self.digits)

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
    """Each with the `*` or `/` before it; the first has `*`."""
    text: str


class Sum(Value):
    summands: tuple[Summand, ...]


Node = Dice | Number | StatName | Sum


def nodes_in(node: Node) -> Iterator[Node]:
    yield node
    if isinstance(node, Sum):
        for summand in node.summands:
            for _, factor in summand.factors:
                yield from nodes_in(factor)


def dice_in(node: Node) -> Iterator[Dice]:
    return (each for each in nodes_in(node) if isinstance(each, Dice))


def apply(sign: str, left: Exact, right: Exact) -> Exact:
    return left * right if sign == "*" else Fraction(left) / right
