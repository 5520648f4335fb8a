"""Reading `roll`, and dice wherever they are typed."""

import re
from collections.abc import Collection, Sequence
from itertools import dropwhile, zip_longest
from typing import Any

from rollbook.domain.dice.doubts import check_conditions, check_plain, die_for
from rollbook.domain.dice.expression import dice_in
from rollbook.domain.dice.parser import parse, parses
from rollbook.domain.dice.spellings import half_width, likely_spellings, respell
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, match, nearest, suggestion
from rollbook.domain.kernel.value import replace
from rollbook.domain.language.shortened import shortened_stats
from rollbook.domain.language.targets import CLAUSE_WORDS, EDGE_WORDS, plain_number, read_clauses, read_edges
from rollbook.domain.resolution.expressions import spelt_out
from rollbook.domain.resolution.twenties import D20, natural_at, with_edge
from rollbook.domain.resolution.writing_out import starts_with_saved_roll, with_roll_signs
from rollbook.domain.syntax.reader import Reader
from rollbook.domain.syntax.words import is_option
from rollbook.domain.table.commands import (
    Roll,
)
from rollbook.domain.table.state import GM, THE_GM, Character
from rollbook.domain.table.versions import EDGES_SINCE

_IN_LABEL = lazy_pattern(r"\[[^\[\]]*$")
_MOST_WORDS_TRIED = 40
_STARTS_DICE = lazy_pattern(r"[^a-z]|d$|d\s*[0-9%]|df(?![a-z]{3})|(?:d|max|min|floor|ceil|round)\(")
_PLAIN_WORD = lazy_pattern(r"(?!(?:[kd][hl]|oe[hl]?|ro|cs|df|sum|auto)$)[^\W\d_]{2}[^\d<>=]*", re.IGNORECASE)


def is_amount(word: str) -> bool:
    return re.match(r"[+-]?[0-9]|[dwкд][0-9]|[({]|(?:d|max|min|floor|ceil|round)\(", half_width(word)) is not None


def read_expression(reader: Reader[Any], roller: Character = THE_GM, ends: Collection[str] = ("vs",)) -> str:
    """The expression in our own spelling. Its refusals and warnings are the same under every rules version."""
    words = [reader.take(tr("dice, such as 2d6+3"))]
    while reader and (reader.peek() not in ends or _IN_LABEL.search(" ".join(words))):
        words.append(reader.take(""))
    typed = " ".join(words)
    # A saved roll's name may look like another roller's dice, as `w1` does.
    text = typed if fold(typed) in roller.rolls else respell(typed)
    spelt = spelt_out(reader.table, roller, text, reader.own_stats)
    try:
        expression = parse(spelt, reader.table.rules_version)
    except Refusal as refusal:
        raise Refusal(_saved_roll_advice(text, roller) or _advice(spelt) or str(refusal)) from None
    check_conditions(spelt, expression)
    check_plain(text if spelt == text else with_roll_signs(text, roller))  # A stored roll keeps its meaning.
    if any(dice.die == 66 and not dice.digits for dice in dice_in(expression)):
        reader.warn(
            tr(
                "Under this session's rules a d66 is one die of 66 sides. For two d6 read as digits, "
                "type d6*10+d6, or start the next evening with: new --after SESSION"
            )
        )
    for doubt in dict.fromkeys(shortened_stats(expression, roller, reader.own_stats)):
        reader.warn(doubt)
    return text


def _saved_roll_advice(text: str, roller: Character) -> str | None:
    found = re.match(r"[^\W\d]{3}\w*(?![\w(])", text)
    if not (found and roller.rolls) or fold(found[0]) in roller.stats or starts_with_saved_roll(text, roller):
        return None
    if not nearest(found[0], names := [saved.name for saved in roller.rolls.values()]) and found[0] != text:
        return None
    problem = tr("{name} has no saved roll called {word}.", name=roller.name, word=short(found[0]))
    return f"{problem} {suggestion(found[0], names)}"


def _advice(text: str) -> str | None:
    """What to type in place of an expression that cannot be read, where that can be guessed."""
    for likely, advice in likely_spellings(text):
        if parses(likely.partition(" vs ")[0]):
            problem = tr("{expression} cannot be read as dice.", expression=short(text))
            return f"{problem} {advice}"
    words = text.split()
    plain = [
        at
        for at, word in enumerate(words[:_MOST_WORDS_TRIED])
        if _PLAIN_WORD.fullmatch(word) and not _IN_LABEL.search(" ".join(words[:at]))
    ]
    if plain and parses(" ".join(words[: plain[0]])):
        return _reason_advice(words[plain[0] :])
    if plain and plain[-1] == len(plain) - 1 and parses(dice := " ".join(words[len(plain) :])) and is_amount(dice):
        return _reason_advice(words[: len(plain)])
    return None


def _reason_advice(words: Sequence[str]) -> str:
    return tr(
        "{words} is not part of the roll. To say what it is for, end the line with # {words} "
        "(in a shell, --why). To add a stat, type +@STAT.",
        words=short(" ".join(words)),
    )


def _roller(reader: Reader[Any]) -> int:
    if not reader:
        return GM
    word, alone = reader.words[0].text, len(reader.words) == 1
    if reader.named_exactly(word) and not (alone and _STARTS_DICE.match(reader.peek())):
        return reader.who().id
    if reader.peek() in EDGE_WORDS and match(word, reader.names) is None:
        return GM
    if reader.peek()[:1].isascii() and _STARTS_DICE.match(reader.peek()):
        return GM
    if match(word, reader.names) is None:
        if is_amount(reader.peek()) or (alone and not nearest(word, reader.names)):
            return GM
        if not nearest(word, reader.names) and not is_option(reader.words[0]):
            raise Refusal(
                tr(
                    "Nobody is called {word}. Add them first: add {word}. "
                    "To say what a roll is for, end the line with # {word}",
                    word=short(word),
                )
            )
    return reader.who().id


def _doubt_dice(reader: Reader[Any], roller: Character, text: str) -> None:
    dice = list(dice_in(parse(spelt_out(reader.table, roller, text, reader.own_stats))))
    if not dice:
        reader.warn(tr("{expression} has no dice, so nothing was rolled.", expression=short(text)))
    is_sum = any(word.startswith("sum") for group in reader.typed for word in group)
    if is_sum and natural_at(reader.table) and any(each.die == D20 for each in dice):
        reader.warn(tr("A sum hides the d20, so it is neither a critical nor a fumble. Enter each face to flag those."))


def read_roll(reader: Reader[Any]) -> Roll:
    reader.unquote()
    reader.words = [
        word if "[" in word.text or reader.named_exactly(word.text) else replace(word, text=half_width(word.text))
        for word in reader.words
    ]
    reader.faces()
    roller = (
        THE_GM
        if (reader.peek() == "on" and reader.words[0].text not in reader.names)
        else reader.table.character(_roller(reader))
    )
    reader.words = [
        word
        for word, after in zip_longest(reader.words, reader.words[1:])
        if not (after and fold(word.text) == "with" and fold(after.text) in EDGE_WORDS)
    ]
    edges = read_edges(reader) if reader.peek() not in roller.rolls else []
    text = "" if reader.peek() == "on" else read_expression(reader, roller, CLAUSE_WORDS)
    clauses = read_clauses(reader, roller, edges)
    for rest in ([word.text for word in reader.words], *(group[1:] for group in reader.typed)):
        words = list(dropwhile(lambda word: not _PLAIN_WORD.fullmatch(word), rest))
        if words and fold(words[0]) != "vs" and not any(map(is_option, reader.words)):
            raise Refusal(_reason_advice(words))
    if re.fullmatch("[1-9][0-9]{0,5}", text) and not clauses.table and not clauses.goal:
        raise Refusal(
            tr(
                "{number} could be a die or a result. To roll, type {die}. "
                "To record a real roll, type its dice and then its faces, as in: d20 = 12",
                number=text,
                die=die_for(1, int(text)),
            )
        )
    if text:
        _doubt_dice(reader, roller, text)
    edge, target = clauses.edge, plain_number(clauses.goal)
    if text and edge and reader.table.rules_version < EDGES_SINCE:
        text, edge = with_edge(text, parse(text, reader.table.rules_version), edge), ""
    return Roll(roller.id, text, target, clauses.goal if target is None else None, edge, clauses.table)
