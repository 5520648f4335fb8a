"""From text to an expression. Every mistake is refused with its column."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import Any, NoReturn

from rollbook.domain.chance.draw import MOST_DICE
from rollbook.domain.chance.faces import FATE, Die
from rollbook.domain.dice.expression import (
    LARGEST_TOTAL,
    MOST_SIDES,
    ROUNDINGS,
    Bracket,
    Condition,
    Dice,
    Group,
    Node,
    Number,
    Rounded,
    Selection,
    StatName,
    Sum,
    Summand,
    dice_in,
)
from rollbook.domain.kernel.messages import tr, translatable
from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace

LONGEST_EXPRESSION = 10_000
DEEPEST_BRACKETS = 50
D66_SINCE = 2
"""The rules version from which a d66 is two d6, and not one die of 66 sides."""
WIDER_SINCE = 2
"""The rules version that brings max, min, braces, !! and brackets as counts and sizes."""
ROUNDING_SINCE = 3
"""The rules version that brings floor, ceil and round."""

_TOKEN = lazy_pattern(
    r"(?:max|min|floor|ceil|round)(?=\s*\()"
    r"|[0-9]+(?:\.[0-9]+)?|\.[0-9]+|k\s*[hl]|d\s*[hl]|o\s*e\s*[hl]?|r\s*o|c\s*s|[<>]\s*=?|\[[^\[\]]*\]|@\w+"
    r"|\S",
    re.IGNORECASE,
)
_SIGNS = {"×": "*", "÷": "/", "−": "-", "–": "-", "≥": ">=", "≤": "<="}
_COMPARISONS = ("=", "<", "<=", ">", ">=")
_DIGITS = frozenset("0123456789")


def parse(text: str, rules_version: int = ROUNDING_SINCE, *, divide_down: bool = False) -> Sum:
    """A roll is stored as text, so what a rules version reads here never changes.

    With `divide_down`, each division is rounded down, but for those inside floor, ceil or round.
    """
    if len(text) > LONGEST_EXPRESSION:
        raise Refusal(tr("An expression holds at most {limit:,} characters.", limit=LONGEST_EXPRESSION))
    return _Parser(text, rules_version, "//" if divide_down else "/").whole()


@lru_cache(maxsize=256)
def parses(text: str) -> bool:
    try:
        parse(text)
    except Refusal:
        return False
    return True


class _Parser:
    def __init__(self, text: str, rules_version: int, division: str) -> None:
        self.text, self.rules_version, self.division = text, rules_version, division
        found = list(_TOKEN.finditer(text))
        self.tokens = [_SIGNS.get(each[0]) or "".join(each[0].lower().split()) for each in found] + [""]
        self.columns = [each.start() for each in found] + [len(text)]
        self.at = 0
        self.dice = 0

    def whole(self) -> Sum:
        expression = self.sum(0)
        if self.tokens[self.at]:
            self.unexpected()
        return expression

    def sum(self, depth: int) -> Sum:
        summands = [self.summand(depth)]
        while self.tokens[self.at] in ("+", "-"):
            summands.append(self.summand(depth))
        return Sum(tuple(summands))

    def summand(self, depth: int) -> Summand:
        sign = self.sign()
        start = self.columns[self.at]
        factors = [("*", self.atom(depth))]
        while self.tokens[self.at] in ("*", "/"):
            operation = "*" if self.take() == "*" else self.division
            sign *= self.sign()
            factors.append((operation, self.atom(depth)))
            if factors[-1] == (self.division, Number(0)):
                self.refuse(tr("nothing can be divided by 0"), -1)
        return Summand(sign, tuple(factors), self.text[start : self.columns[self.at]].strip())

    def sign(self) -> int:
        sign = 1
        while self.tokens[self.at] in ("+", "-"):
            sign *= -1 if self.take() == "-" else 1
        return sign

    def atom(self, depth: int) -> Node:
        token = self.tokens[self.at]
        node: Node
        if token == "(" or token in ROUNDINGS:
            first = self.at
            node = self.bracket(depth + 1) if token == "(" else self.rounded(depth + 1)
            if self.tokens[self.at] == "d":
                node = self.roll(self.dice_free(node, first), first, depth)
        elif token in ("max", "min", "{"):
            node = self.group(depth + 1)
        elif token[:1] == "@" and len(token) > 1:
            node = StatName(self.take()[1:])
        elif token == "d":
            node = self.roll(1, self.at, depth)
        elif self.at_number() and self.tokens[self.at + 1] == "d":
            node = self.roll(
                self.integer(translatable("a number of dice should come here, as a whole number")), self.at - 1, depth
            )
        elif self.at_number():
            node = Number(self.number())
        else:
            self.refuse(tr("dice or a number should come here, as in 2d6+@str"))
        while self.tokens[self.at][:1] == "[" and self.tokens[self.at][-1] == "]":
            self.take()
        return node

    def open(self, depth: int) -> None:
        if depth > DEEPEST_BRACKETS:
            self.refuse(tr("brackets go at most {limit} deep", limit=DEEPEST_BRACKETS))
        self.take()

    def bracket(self, depth: int) -> Sum:
        self.open(depth)
        inner = self.sum(depth)
        if self.tokens[self.at] != ")":
            self.refuse(tr("a closing bracket should come here"))
        self.take()
        return inner

    def rounded(self, depth: int) -> Rounded:
        self.needs_wider_rules(f"{self.tokens[self.at]}(a)", self.at, ROUNDING_SINCE)
        way, outside, self.division = self.take(), self.division, "/"
        inside = self.bracket(depth)
        self.division = outside
        return Rounded(way, inside)

    def dice_free(self, inside: Sum | Rounded, first: int) -> Bracket:
        """The bracket just read, from the token at `first`, as a count or a size."""
        self.needs_wider_rules(tr("a bracket as a count or a size"), first)
        if any(dice_in(inside)):
            self.refuse(
                tr("a count or a size cannot hold dice. Roll those first, and type the number"), first - self.at
            )
        return Bracket(inside, self.text[self.columns[first] : self.columns[self.at - 1] + 1])

    def group(self, depth: int) -> Group:
        opening = self.tokens[self.at]
        self.needs_wider_rules("{a,b}" if opening == "{" else f"{opening}(a,b)", self.at)
        if opening != "{":
            self.take()
        self.open(depth)
        members = [self.sum(depth)]
        while self.tokens[self.at] == ",":
            self.take()
            members.append(self.sum(depth))
        closing = "}" if opening == "{" else ")"
        if self.tokens[self.at] != closing:
            self.refuse(tr("a comma or a closing {bracket} should come here", bracket=closing))
        self.take()
        selection = self.selection() if opening == "{" else Selection(True, opening == "max", 1)
        if selection and len(members) == 1:
            self.refuse(
                tr(
                    "this chooses among totals with commas between them, as in max(d8,d6). "
                    "To choose among dice of one kind, type 2d6kh or 2d6kl"
                ),
                -1,
            )
        if opening == "{" and self.tokens[self.at] in ("k", "d", "cs", "!", "x", "r", "ro", *_COMPARISONS[1:]):
            self.refuse(
                tr("braces take only kh, kl, dh or dl. Other options go on the dice inside, and a target follows vs")
            )
        return Group(tuple(members), selection or Selection(True, True, len(members)))

    def roll(self, count: int | Bracket, first: int, depth: int) -> Dice:
        """`first` is the place of their first token."""
        count, count_from = (1, count) if isinstance(count, Bracket) else (count, None)
        self.dice += count
        if not count or self.dice > MOST_DICE:
            self.refuse(tr("a roll has from 1 to {limit:,} dice", limit=MOST_DICE), -(self.at > 0))
        self.take()
        sides = self.at
        sides_from = self.dice_free(self.bracket(depth + 1), sides) if self.tokens[sides] == "(" else None
        die = MOST_SIDES if sides_from else self.die()
        digits = die == 66 and self.rules_version >= D66_SINCE
        bare = Dice(count, die, digits=digits, count_from=count_from, sides_from=sides_from)
        options: dict[str, Any] = {}
        while more := self.option(bare):
            if more.keys() & options.keys():
                self.refuse(tr("these dice already have an option of that kind"), -1)
            options |= more
        end = len(self.text[: self.columns[self.at]].rstrip())
        dice = replace(bare, span=(self.columns[first], end), **options)
        if dice.open_ended and (die != 100 or len(options) > 1):
            self.refuse(tr("oe, oeh and oel go on a d100 with no other option"), -1)
        if dice.never_ends and not sides_from:
            self.refuse(tr("this roll could never end; leave a face that stops it"), -1)
        return dice

    def die(self) -> Die:
        if self.tokens[self.at] in ("f", "%"):
            return FATE if self.take() == "f" else 100
        if self.tokens[self.at].isalpha():
            self.refuse(tr("a die needs its sides, as in d6, and a stat needs its @, as in @dex"), -1)
        sides = self.integer(translatable("the number of sides (or F or %) should come here, as a whole number"))
        if not 1 <= sides <= MOST_SIDES:
            self.refuse(tr("a die has from 1 to {limit:,} sides", limit=MOST_SIDES), -1)
        return sides

    def option(self, dice: Dice) -> dict[str, Any]:
        token = self.tokens[self.at]
        if selection := self.selection():
            return {"selection": selection}
        if token in ("!", "x"):
            return self.explosion(dice)
        if token in ("r", "ro", "cs"):
            self.take()
            example = "5d10cs>=7" if token == "cs" else f"2d6{token}<=2"
            condition = self.condition() or self.refuse(
                tr(
                    "{token} needs a condition. A shell swallows >, < and !, "
                    "so put the expression in single quotes there: '{example}'",
                    token=token,
                    example=example,
                )
            )
            return {"success": condition} if token == "cs" else {"reroll": condition, "reroll_once": token == "ro"}
        if token in ("oe", "oeh", "oel"):
            return {"open_ended": self.take()}
        if token in ("d", "k"):
            after = self.tokens[self.at + 1] if self.tokens[self.at + 1][:1] in _DIGITS else ""
            count = dice.count_from.text[:30] if dice.count_from else dice.count
            die = dice.sides_from.text[:30] if dice.sides_from else dice.die
            low, high = (f"{count}d{die}{token}{end}{after[:8]}" for end in "lh")
            self.refuse(
                tr(
                    "rollers disagree on a bare {token}. Type {low} for the lowest or {high} for the highest",
                    token=token,
                    low=low,
                    high=high,
                )
            )
        return {}

    def selection(self) -> Selection | None:
        if self.tokens[self.at] not in ("kh", "kl", "dh", "dl"):
            return None
        token = self.take()
        number = self.integer(translatable("a count should come here, as a whole number")) if self.at_number() else 1
        return Selection(token[0] == "k", token[1] == "h", number)

    def explosion(self, dice: Dice) -> dict[str, Any]:
        compounds = self.take() == "!" and self.tokens[self.at] == "!"
        if compounds:
            self.needs_wider_rules("!!", self.at - 1)
            self.take()
        condition = self.condition()
        return {
            "explode": condition or Condition("=", dice.faces[-1]),
            "compounds": compounds,
            "explodes_on_top": condition is None and dice.sides_from is not None,
        }

    def condition(self) -> Condition | None:
        if self.tokens[self.at] not in _COMPARISONS:
            return (
                Condition("=", self.integer(translatable("a face should come here, as a whole number")))
                if self.at_number()
                else None
            )
        comparison = self.take()
        return Condition(
            comparison, self.sign() * self.integer(translatable("a face should come here, as a whole number"))
        )

    def at_number(self) -> bool:
        token = self.tokens[self.at]
        return token[:1] in _DIGITS or (token[:1] == "." and len(token) > 1)

    def number(self) -> int | Fraction:
        token = self.take()
        number = None if len(token) > 20 else Fraction(token) if "." in token else int(token)
        if number is None or number > LARGEST_TOTAL:
            self.refuse(tr("that number is too large or too long"), -1)
        return number

    def integer(self, problem: str) -> int:
        """`problem` is the translatable message for when there is none."""
        if not self.at_number() or "." in self.tokens[self.at]:
            self.refuse(tr(problem))
        return int(self.number())

    def take(self) -> str:
        self.at += 1
        return self.tokens[self.at - 1]

    def needs_wider_rules(self, notation: str, place: int, since: int = WIDER_SINCE) -> None:
        if self.rules_version < since:
            self.refuse(
                tr(
                    "{notation} is newer than this session's rules. To use it, start the next evening with "
                    "new --after SESSION",
                    notation=notation,
                ),
                place - self.at,
            )

    def unexpected(self) -> NoReturn:
        token = self.tokens[self.at]
        if token == "=":
            self.refuse(tr("faces follow a lone =, with a space before it: 2d6 = 3 4. A target follows vs"))
        if token in _COMPARISONS:
            dice, number = self.text[: self.columns[self.at]].strip()[-30:], self.tokens[self.at + 1][:12]
            self.refuse(
                tr(
                    "rollers disagree on that. Type {dice} vs {number} to compare the total, "
                    "or {dice}cs{token}{number} to count dice",
                    dice=dice,
                    number=number,
                    token=f"{token[0]}=",
                )
            )
        self.refuse(tr("{token} is not expected here. Join terms with + - * or /", token=token[:12]))

    def refuse(self, problem: str, offset: int = 0) -> NoReturn:
        column = self.columns[self.at + offset]
        start = max(0, column - 30)
        if not self.text:
            raise Refusal(tr("At column {column} of the expression: {problem}.", column=column + 1, problem=problem))
        before, after = "..." if start else "", "..." if column + 15 < len(self.text) else ""
        shown = before + self.text[start : column + 15] + after
        raise Refusal(
            tr("At column {column} of {expression}: {problem}.", column=column + 1, expression=shown, problem=problem)
        )
