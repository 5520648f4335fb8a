"""A game file's `[check]`, and the named ones under `[checks]`."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from typing import Any, Literal, TypeVar, cast

from rollbook.domain.dice.doubts import check_plain
from rollbook.domain.dice.expression import dice_in, is_percentile, may_go_on
from rollbook.domain.dice.spellings import respell
from rollbook.domain.games.files.definition import (
    MOD,
    STAT,
    CheckRule,
    Instead,
    Push,
    check_abilities,
    check_default_goal,
    check_dice,
    check_to_beat,
)
from rollbook.domain.games.files.keys import Section, at, check_known, list_of, number_or_text, section, switch, text_of
from rollbook.domain.games.files.rules.sums import words_in
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, keyword
from rollbook.domain.kernel.value import replace
from rollbook.domain.language.targets import CLAUSE_WORDS, TENS_WORDS, goal_in
from rollbook.domain.resolution.criteria import OF_A_ROLL, OF_THE_SHEET, criterion, kind_of
from rollbook.domain.resolution.expressions import expression_of
from rollbook.domain.resolution.grading import GradeRule, Grading, check_grade_name, check_grades, words_read
from rollbook.domain.syntax.line import plain_signs
from rollbook.domain.table.commands import Goal
from rollbook.domain.table.results import OUTCOMES, Outcome
from rollbook.domain.table.rules import RULES_VERSION
from rollbook.domain.table.validity import check_numbers

CHECK_KEYS = (
    *("roll", "vs", "under", "no-dice", "abilities", "instead", "against", "most", "tens", "untrained"),
    *("grades", "flags", "up", "down", "opposed", "fixed", "push"),
)
MOST_CHECKS = 20
_SLIPS = {"stats": STAT, "mods": MOD, "modifier": MOD, "modifiers": MOD}
T = TypeVar("T")


def read_checks(data: Section, stats: Mapping[str, str]) -> dict[str, CheckRule]:
    """The usual one has no name. A named one takes from it each key that it lacks, and `false` drops one."""
    usual, named = section(data, "check"), section(data, "checks")
    with at("checks"):
        if len(named) > MOST_CHECKS or (named and "check" not in data):
            raise Refusal(
                tr("A file has at most {limit} named checks, and they need a [check] too.", limit=MOST_CHECKS)
            )
    on_sheets = {STAT, MOD, *stats, *map(fold, section(data, "sheet"))}
    found = {"": _CheckKeys(usual, ("check",), stats, on_sheets).rule()} if "check" in data else {}
    for name in named:
        with at("checks", name):
            check_grade_name(fold(name))
            if fold(name) in (*stats, *found, *CLAUSE_WORDS, *TENS_WORDS):
                raise Refusal(tr("That word means something else on a check's line. Choose another name."))
        own = section(named, name, ["checks"])
        check_known(own, CHECK_KEYS, ["checks", name])
        taken = {
            key: value
            for key, value in usual.items()
            if key not in ("vs", "under") or own.keys().isdisjoint(("vs", "under"))
        }
        keys = {key: value for key, value in {**taken, **own}.items() if value is not False}
        found[fold(name)] = _CheckKeys(keys, ("checks", name), stats, on_sheets).rule()
    return found


class _CheckKeys:
    def __init__(
        self, data: Section, path: tuple[str, ...], stats: Mapping[str, str], on_sheets: Collection[str]
    ) -> None:
        self._data, self._path, self._stats, self._on_sheets = data, path, stats, on_sheets

    def rule(self) -> CheckRule:
        with at(*self._path, "roll"):
            if "roll" not in self._data:
                raise Refusal(tr('It is missing. Under [check], write a line such as roll = "d20+@stat+@mod".'))
        rule = CheckRule(
            against=self._key("against", _to_beat, ""),
            roll=self._key("roll", self._dice, ""),
            no_dice=self._key("no-dice", self._dice, ""),
            goal=self._goal(),
            abilities=self._key("abilities", self._abilities, ()),
            instead=self._key("instead", self._instead, ()),
            most=self._key("most", _number, None),
            tens=self._key("tens", switch, False),
            untrained=self._key("untrained", self._untrained, None) or False,
            fixed=self._key("fixed", self._names, ()),
            opposed=self._key("opposed", _opposed, ""),
            grading=Grading(
                self._key("grades", self._grades, ()),
                self._key("up", self._criterion, ""),
                self._key("down", self._criterion, ""),
                self._key("flags", self._flags, ()),
            ),
        )
        rule = replace(rule, push=self._key("push", partial(self._push, rule), None))
        for key, problem in _misfits(rule):
            with at(*self._path, key):
                raise Refusal(problem)
        return rule

    def _key(self, key: str, read: Callable[[Any], T], default: T) -> T:
        with at(*self._path, key):
            return read(self._data[key]) if key in self._data else default

    def _dice(self, value: object) -> str:
        text = respell(plain_signs(text_of(value, '"d20+@stat+@mod"')))
        if "against" not in self._data:
            check_dice(text)
        _check_words(text)
        check_plain(text)
        return text

    def _goal(self) -> Goal | None:
        goal: Goal | None = None
        for key in ("vs", "under"):
            if key in self._data:
                with at(*self._path, key):
                    if goal:
                        raise Refusal(tr("A check has one target. Keep either vs or under."))
                    goal = goal_in(number_or_text(self._data[key], '"7/10" or "@stat+@mod"'), under=key == "under")
                    check_default_goal(goal)
                    _check_words(goal.amount)
        return goal

    def _names(self, value: object) -> tuple[str, ...]:
        words = [fold(text_of(each, '["str", "dex"]')) for each in list_of(value)]
        return tuple(dict.fromkeys(self._stats.get(word, word) for word in words))

    def _untrained(self, value: object) -> tuple[str, ...] | bool:
        return value if isinstance(value, bool) else self._names(value)

    def _abilities(self, value: object) -> tuple[str, ...]:
        check_abilities(self._stats, abilities := self._names(value))
        return abilities

    def _criterion(self, value: object, known: tuple[str, ...] = OF_A_ROLL) -> str:
        text = plain_signs(text_of(value, '"margin >= 3"'))
        for word in sorted(criterion(text, known).words):
            if word[0] == "@" and word[1:] not in self._on_sheets:
                raise Refusal(
                    tr("{stat} is not under [stats]. List it there, as in {stat} = [].", stat=short(word[1:]))
                )
        return text

    def _instead(self, value: object) -> tuple[Instead, ...]:
        found = []
        for each in list_of(value):
            if not isinstance(each, dict) or each.keys() != {"when", "roll"}:
                raise Refusal(
                    tr("Write it as in: {example}", example='instead = [{ when = "npc", roll = "d20+@stat" }]')
                )
            found.append(Instead(self._criterion(each["when"], OF_THE_SHEET), self._dice(each["roll"])))
        return tuple(found)

    def _grades(self, value: object) -> tuple[GradeRule, ...]:
        found = []
        for name, text in section(self._data, "grades", self._path).items():
            with at(*self._path, "grades", name):
                check_grade_name(fold(name))
                example = '"success if margin >= 3"'
                parts = re.fullmatch("(success|partial|failure)(?: if (.+))?", text_of(text, example), re.IGNORECASE)
                if parts is None:
                    raise Refusal(
                        tr("Write success, partial or failure, then any condition, as in {example}.", example=example)
                    )
                outcome = cast(Outcome, parts[1].lower())
                if fold(name) in OUTCOMES and fold(name) != outcome:
                    raise Refusal(tr("That is the name of another outcome. Choose another."))
                found.append(GradeRule(fold(name), outcome, self._criterion(parts[2]) if parts[2] else ""))
        check_grades(found)
        return tuple(found)

    def _flags(self, value: object) -> tuple[tuple[str, str], ...]:
        found = {}
        for name, text in section(self._data, "flags", self._path).items():
            with at(*self._path, "flags", name):
                check_grade_name(fold(name))
                found[fold(name)] = self._criterion(text)
        return tuple(found.items())

    def _push(self, rule: CheckRule, value: object) -> Push:
        keys = section(self._data, "push", self._path)
        check_known(keys, ("keep", "after"), [*self._path, "push"])
        known = [*(each.name for each in rule.grading.grades)] or OUTCOMES
        with at(*self._path, "push", "after"):
            after = [
                keyword(text_of(each, '["failure"]'), known, tr("a grade")) for each in list_of(keys.get("after", []))
            ]
        with at(*self._path, "push", "keep"):
            return Push(tuple(map(_number, list_of(keys.get("keep", [])))), tuple(after))


def _number(value: object) -> int:
    if type(value) is not int:
        raise Refusal(tr("It must be a whole number, without quotes."))
    check_numbers(value)
    return value


def _to_beat(value: object) -> str:
    check_to_beat(text := fold(text_of(value, '"2d10"')))
    return text


def _opposed(value: object) -> Literal["totals", "grades"]:
    if value not in ("totals", "grades"):
        raise Refusal(tr("Write it as in: {example}", example='opposed = "totals", opposed = "grades"'))
    return "totals" if value == "totals" else "grades"


def _check_words(text: str) -> None:
    """Any other `@word` is a stat on the roller's sheet."""
    for word in sorted(words_in(expression_of(text, RULES_VERSION)) & _SLIPS.keys()):
        raise Refusal(tr("@{word} is written @{meant}.", word=word, meant=_SLIPS[word]))


def _misfits(rule: CheckRule) -> Iterator[tuple[str, str]]:
    """Each key that the others leave without a meaning."""
    grading, goal, dice = rule.grading, rule.goal or Goal(), dice_in(expression_of(rule.roll, RULES_VERSION))
    words, to_beat = words_read(grading), dice_in(expression_of(rule.against or "0", RULES_VERSION))
    if (grading.up or grading.down) and not grading.grades:
        yield "up" if grading.up else "down", tr("It needs grades.")
    if rule.against and (rule.goal or rule.opposed or not grading.grades):
        yield "against", tr("Dice to beat need grades that read them, and take the place of a target or an opponent.")
    if rule.tens and not is_percentile(dice):
        yield "tens", tr("Bonus and penalty dice need a roll that begins with one plain d100.")
    if rule.opposed == "grades" and not rule.goal:
        yield "opposed", tr("To compare grades, each side needs its usual target. Give vs or under.")
    if rule.opposed == "totals" and (goal.under or goal.success_at is not None):
        yield "opposed", tr('A total can only take the place of one number to reach. Write opposed = "grades".')
    if rule.push and rule.push.keep and any(map(may_go_on, dice)):
        yield "push", tr("Dice that explode or are re-rolled can only be rolled again all together.")
    counts = {"againstN": sum(each.count for each in to_beat)}
    if not (
        rule.instead
        or rule.no_dice
        or any(each.count_from for each in dice)
        or "@" in re.sub(f"@({STAT}|{MOD})", "", rule.roll)
    ):
        counts["dieN"] = sum(each.count for each in dice)
    for word in sorted(words):
        is_lacking = (kind := kind_of(word)) in counts and int(word[len(kind) - 1 :]) > counts[kind]
        if (
            is_lacking
            or (word == "upper" and goal.success_at is None)
            or (rule.against and word in ("target", "margin"))
        ):
            yield "grades", tr("This check has no {word}, so some roll would have no grade.", word=word)
