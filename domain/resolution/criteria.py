"""The conditions in a game file, such as `margin >= 10 or count6 >= 2`. They are compared, and never run as code."""

import re
from collections.abc import Callable, Collection
from functools import lru_cache

from rollbook.domain.chance.tally import Term
from rollbook.domain.dice.expression import ROUNDINGS, Number, StatName, Sum, nodes_in
from rollbook.domain.dice.parser import parse, parses
from rollbook.domain.dice.sizes import value_of
from rollbook.domain.kernel.messages import listed, short, tr
from rollbook.domain.kernel.printable import check_printable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import Value, replace

LONGEST_CRITERION = 200
OF_THE_SHEET = ("npc",)
OF_THE_TOTAL = ("total", "margin", "target")
OF_THE_DICE = ("dice", "natural", "highest", "lowest", "dieN", "countN", "againstN")
OF_A_ROLL = (*OF_THE_TOTAL, "upper", "opposed", *OF_THE_DICE, *OF_THE_SHEET)
_FUNCTIONS = ("max", "min", *ROUNDINGS)
_SIGNS = {"=": {0}, "==": {0}, "!=": {-1, 1}, "<": {-1}, "<=": {-1, 0}, ">": {1}, ">=": {0, 1}}
_SHEET = "_"
"""Marks an `@word` once every word has an `@`, for the dice's parser."""

Words = Callable[[str], int]
"""The value of a word, or of an `@word` with its sign."""


class Unknown(Exception):
    """This roll has no such thing, as one with no target has no margin."""


class Comparison(Value):
    difference: Sum
    """The left side less the right."""
    signs: frozenset[int]
    """Those of the difference for which it holds."""

    def sign(self, words: Words) -> int:
        value = value_of(self.difference, lambda name: Term("", words(_as_typed(name))))
        return (value > 0) - (value < 0)


class Criterion(Value):
    choices: tuple[tuple[Comparison, ...], ...]
    """It holds if all of any one of these do."""
    words: frozenset[str]

    def holds(self, words: Words) -> bool:
        return any(all(each.sign(words) in each.signs for each in choice) for choice in self.choices)

    @property
    def comparisons(self) -> list[Comparison]:
        return [each for choice in self.choices for each in choice]


def kind_of(word: str) -> str:
    """`dieN` for `die2`."""
    return re.sub("(?<=[a-z])[0-9]{1,7}$", "N", word)


def _as_typed(name: str) -> str:
    return "@" + name[1:] if name[0] == _SHEET else name


@lru_cache(maxsize=1024)
def criterion(text: str, known: tuple[str, ...] = OF_A_ROLL) -> Criterion:
    if len(text) > LONGEST_CRITERION:
        raise Refusal(tr("A condition holds at most {limit} characters.", limit=LONGEST_CRITERION))
    check_printable(text)
    choices = tuple(
        tuple(_comparison(each.strip(), known) for each in re.split(r"(?<!@)\band\b", choice))
        for choice in re.split(r"(?<!@)\bor\b", fold(text).replace("≥", ">=").replace("≤", "<="))
    )
    nodes = (node for choice in choices for each in choice for node in nodes_in(each.difference))
    return Criterion(choices, frozenset(_as_typed(node.name) for node in nodes if isinstance(node, StatName)))


def _comparison(text: str, known: Collection[str]) -> Comparison:
    bare = text.removeprefix("not ")
    left, *rest = re.split("([<>=!]=|[<>=])", bare)
    if len(rest) > 2 or (not rest and left.strip() not in ("opposed", "npc") and not re.fullmatch(r"@\w+", left)):
        raise _misshapen(text)
    sign, right = rest or ("!=", "0")
    (first, second) = (_side(each, text, known).summands for each in (left, right))
    difference = Sum((*first, *(replace(each, sign=-each.sign) for each in second)))
    return Comparison(difference, frozenset(_SIGNS[sign] if bare == text else {-1, 0, 1} - _SIGNS[sign]))


def _side(text: str, whole: str, known: Collection[str]) -> Sum:
    def marked(found: re.Match[str]) -> str:
        word = found[0]
        if word[0] == "@":
            return f"@{_SHEET}{word[1:]}"
        if word in _FUNCTIONS:
            return word
        if kind_of(word) not in known or re.fullmatch("(?:die|against)0+", word):
            problem = tr("A condition cannot read {word}.", word=short(word))
            raise Refusal(problem + " " + tr("It can read {words}.", words=listed([*known, "@stat"])))
        return f"@{word}"

    text = re.sub(r"@\w+|[^\W\d]\w*", marked, text)
    if "[" in text or not parses(text):
        raise _misshapen(whole)
    expression = parse(text)
    for summand in (each for node in nodes_in(expression) if isinstance(node, Sum) for each in node.summands):
        if any(sign != "*" and not isinstance(factor, Number) for sign, factor in summand.factors):
            raise Refusal(tr("A condition divides only by a plain number. Multiply the other side instead."))
    return expression


def _misshapen(text: str) -> Refusal:
    return Refusal(
        tr(
            "{text} is not one comparison. Write them as in margin >= 3, joined by and or or, "
            "with no brackets around them.",
            text=short(text) or '""',
        )
    )
