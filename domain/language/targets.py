"""Reading what follows a roll's dice: its target, advantage and table."""

import re
from collections.abc import Collection
from typing import Any

from rollbook.domain.dice.parser import parse
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.numbers import WHOLE, whole
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, match
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.language.shortened import shortened_stats
from rollbook.domain.resolution.stat_words import stat_choices
from rollbook.domain.resolution.targets import check_bands
from rollbook.domain.syntax.reader import MODIFIER, Reader
from rollbook.domain.table.commands import Edge, Goal
from rollbook.domain.table.state import GM, Character
from rollbook.domain.table.validity import check_goal

TARGET_WORDS = ("vs", "dc", "under")
EDGE_WORDS: dict[str, Edge] = {"adv": "adv", "advantage": "adv", "dis": "dis", "disadv": "dis", "disadvantage": "dis"}
CLAUSE_WORDS = frozenset({*TARGET_WORDS, *EDGE_WORDS, "on"})
TENS_WORDS = {"bonus": 1, "penalty": -1}


class Clauses(Value):
    goal: Goal | None = None
    edge: Edge = ""
    table: str = ""


def read_clauses(reader: Reader[Any], roller: Character, edges: Collection[Edge] = ()) -> Clauses:
    """In any order, up to the first word that starts none. `edges` are those that came before the dice."""
    goal, table, given = None, "", set(edges)
    while (word := reader.peek()) in CLAUSE_WORDS:
        if word in EDGE_WORDS:
            given.update(read_edges(reader))
        elif word == "on":
            if table:
                raise Refusal(tr("A roll is read on one table. Leave out the other."))
            reader.take("")
            table = reader.take(tr("a table's name after on")) or reader.misuse(tr("The table's name is empty"))
        elif goal:
            raise Refusal(tr("A roll has one target. Leave out the other."))
        else:
            goal = read_goal(reader, roller)
    return Clauses(goal, given.pop() if len(given) == 1 else "", table)


def read_edges(reader: Reader[Any]) -> list[Edge]:
    edges = []
    while reader.peek() in EDGE_WORDS:
        edges.append(EDGE_WORDS[fold(reader.take(""))])
    return edges


def plain_number(goal: Goal | None) -> int | None:
    """The number of a goal that is no more than one to reach, which every rules version can store."""
    return int(goal.amount) if goal and goal == Goal(goal.amount) and WHOLE.fullmatch(goal.amount) else None


def goal_in(text: str, *, under: bool = False) -> Goal:
    """A target that names nobody: `15`, `7/10` or `@climb+10`."""
    if "@" in text:
        parse(text)
        goal = Goal(text, under=under)
    elif bands := re.fullmatch("([+-]?[0-9]+)/([+-]?[0-9]+)", text):
        partial_at, success_at = (whole(number, tr("The target")) for number in bands.groups())
        goal = Goal(str(partial_at), under=under, success_at=success_at)
        check_goal(goal)
        check_bands(partial_at, success_at)
    else:
        goal = Goal(str(whole(text, tr("The target"))), under=under)
    return goal


def read_goal(reader: Reader[Any], roller: Character) -> Goal | None:
    """`vs`, `dc` or `under` with its target, if one comes next."""
    if (keyword := reader.peek()) not in TARGET_WORDS:
        return None
    reader.take("")
    if reader.peek() == "dc" and len(reader.words) > 1 and WHOLE.fullmatch(reader.words[1].text):
        reader.take("")
    word = reader.take(tr("a number after {word}", word=keyword))
    goal = replace(_goal_from(reader, roller, word), under=keyword == "under")
    check_goal(goal)
    if (number := plain_number(goal)) is not None:
        reader.last_number(number)
    elif MODIFIER.fullmatch(reader.peek()):
        raise Refusal(
            tr(
                "{modifier} could change the roll or the target. For the roll, put it before {word}. "
                "For a target from a sheet, join it to the stat, as in ac{modifier}.",
                modifier=short(reader.peek()),
                word=keyword,
            )
        )
    return goal


def _goal_from(reader: Reader[Any], roller: Character, word: str) -> Goal:
    if WHOLE.fullmatch(word) or ("@" in word and not reader.named_exactly(word)):
        return _sum_on_sheet(reader, roller, word)
    stats = stat_choices(roller, reader.own_stats)
    is_own = not reader.named_exactly(word) and fold(word) in map(fold, stats)
    if is_own and (not reader or reader.peek() in CLAUSE_WORDS):
        return _on_sheet(reader, roller, word)
    if match(word, {**reader.names, "gm": GM}) is None:
        if word[:1].isalpha() and reader and reader.peek() not in CLAUSE_WORDS:
            if WHOLE.fullmatch(reader.peek()):
                raise Refusal(tr("A number needs no word before it. Type vs {number}.", number=short(reader.peek())))
            reader.find(word)
        if match(_split_stat(word)[0], stats):
            return _on_sheet(reader, roller, word)
        return goal_in(word)
    owner = reader.find(word)
    ends = reader.peek() in CLAUSE_WORDS and reader.peek() not in owner.stats
    if owner.id == GM or not reader or ends or MODIFIER.fullmatch(reader.peek()):
        opposed = tr(
            "This roll cannot be opposed. Roll for {word} first, then use their total: vs 12.", word=short(word)
        )
        by_stat = tr("Or name a stat of theirs: vs {word} STAT", word=short(word))
        raise Refusal(opposed if owner.id == GM else f"{opposed} {by_stat}")
    return replace(_on_sheet(reader, owner, reader.take("")), of=owner.id)


def _split_stat(word: str) -> tuple[str, str]:
    """`ac+2` as the stat and what is added to it."""
    found = re.fullmatch(r"(.+?)((?:[+-][0-9]+)*)", fold(word)[:200], re.DOTALL)
    return (found[1], found[2]) if found else (word, "")


def _sum_on_sheet(reader: Reader[Any], owner: Character, word: str) -> Goal:
    goal = goal_in(word)
    if "@" in word:
        for doubt in dict.fromkeys(shortened_stats(parse(word), owner, reader.own_stats)):
            reader.warn(doubt)
    return goal


def _on_sheet(reader: Reader[Any], owner: Character, word: str) -> Goal:
    if "@" in word:
        return _sum_on_sheet(reader, owner, word)
    if WHOLE.fullmatch(word):
        raise Refusal(tr("A number needs no word before it. Type vs {number}.", number=short(word)))
    stat, added = (word, "") if fold(word) in owner.stats else _split_stat(word)
    key = reader.stat(owner, stat)
    if key != fold(stat) and key not in reader.own_stats.values() and not reader.named_exactly(stat):
        reader.warn(tr("{word} was taken for {stat}.", word=short(stat), stat=owner.stats[key].name))
    return Goal(added, key)
