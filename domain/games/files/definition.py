"""A game as entry 1 holds it. It is data: nothing in it is run as code."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal

from rollbook.domain.dice.expression import dice_in
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.printable import check_printable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import Value
from rollbook.domain.resolution.criteria import OF_THE_SHEET, criterion
from rollbook.domain.resolution.expressions import expression_of
from rollbook.domain.resolution.graded_rolls import NO_GRADING
from rollbook.domain.resolution.grading import Grading, check_grade_name, check_grades, words_read
from rollbook.domain.table.commands import Goal, Setting
from rollbook.domain.table.effects import NO_FIGHTS, Fights, effects_in
from rollbook.domain.table.labels import check_label
from rollbook.domain.table.names import check_stat_name
from rollbook.domain.table.result_table import ResultTable
from rollbook.domain.table.rules import RULES_VERSION
from rollbook.domain.table.validity import check_goal, check_numbers

STAT, MOD = "stat", "mod"
"""The two `@words` that a check's line gives a meaning to."""


class Instead(Value):
    """Other dice, for some rollers."""

    when: str
    roll: str


class Push(Value):
    keep: tuple[int, ...] = ()
    """The faces that are not rolled again."""
    after: tuple[str, ...] = ()
    """The grades or outcomes that can be pushed, if not all."""


class CheckRule(Value):
    roll: str
    goal: Goal | None = None
    """The target, where the line gives none."""
    no_dice: str = ""
    """What is rolled when a count of dice comes to 0 or less."""
    abilities: tuple[str, ...] = ()
    """The stats that are kept as modifiers, though stat blocks print them as scores."""
    grading: Grading = NO_GRADING
    instead: tuple[Instead, ...] = ()
    against: str = ""
    """Dice that are rolled with it, for its grades to compare."""
    most: int | None = None
    tens: bool = False
    """Whether it takes bonus and penalty dice."""
    opposed: Literal["", "totals", "grades"] = ""
    fixed: tuple[str, ...] = ()
    """The stats that are a number to reach, where any other is rolled to oppose."""
    untrained: tuple[str, ...] | bool = False
    """The stats that count 0 for whoever lacks them, or true for any."""
    push: Push | None = None


class NamedDeck(Value):
    name: str
    cards: tuple[str, ...]


class Definition(Value):
    title: str
    rules: dict[str, int | str] = {}
    check: CheckRule | None = None
    stats: dict[str, str] = {}
    """Each folded spelling of a stat, with its stored name."""
    sheet: tuple[Setting, ...] = ()
    decks: tuple[NamedDeck, ...] = ()
    tables: tuple[ResultTable, ...] = ()
    fights: Fights = NO_FIGHTS
    checks: dict[str, CheckRule] = {}
    """The named ones."""

    @property
    def every_check(self) -> dict[str, CheckRule]:
        return {"": self.check, **self.checks} if self.check else {}


class KeyChanged(Value):
    """A key of the file, with its values as they could be written there. A deck or a table gives only its size."""

    key: str
    was: str | None = None
    now: str | None = None


class GameDefined(Event):
    topic = "file.game.defined/1"
    since = 2
    game: Definition
    new_decks: tuple[str, ...] = ()
    new_tables: tuple[str, ...] = ()
    """Those that are put on record now. The rest stay as the evening before left them."""
    changes: tuple[KeyChanged, ...] = ()
    """Since the evening before. From rules version 3 on."""


def check_dice(text: str) -> None:
    check_printable(text)
    if not any(dice_in(expression_of(text, RULES_VERSION))):
        raise Refusal(tr("It has no dice in it. Write some, as in d20+@stat+@mod."))


def check_default_goal(goal: Goal) -> None:
    check_goal(goal)
    if goal.stat or goal.of is not None or any(dice_in(expression_of(goal.amount, RULES_VERSION))):
        raise Refusal(tr("A target has no dice. Write a number, two bands such as 7/10, or a sum such as @stat+@mod."))


def check_abilities(stats: Mapping[str, str], abilities: Iterable[str]) -> None:
    for name in abilities:
        if stats.get(name) != name:
            raise Refusal(tr("{stat} is not under [stats]. List it there, as in {stat} = [].", stat=short(name)))


def check_definition(game: Definition) -> None:
    """What a file was checked for, since a game on record need not have come from one."""
    check_label(game.title)
    for name, words in game.fights.conditions.items():
        check_printable(name, *words)
        effects_in(name, words)
    check_printable(game.fights.defence, game.fights.hold, *game.fights.actions, *game.fights.actions.values())
    for name in (*game.stats, *game.stats.values()):
        check_printable(name)
        check_stat_name(name, ())
    for name, rule in game.every_check.items():
        check_grade_name(name or "check")
        check_abilities(game.stats, rule.abilities)
        for text in (rule.roll, *filter(None, [rule.no_dice]), *(each.roll for each in rule.instead)):
            check_dice(f"{text}+{rule.against}" if rule.against else text)
        if rule.goal:
            check_default_goal(rule.goal)
        if rule.against:
            check_to_beat(rule.against)
        for each in rule.instead:
            criterion(each.when, OF_THE_SHEET)
        for word in (*(each.name for each in rule.grading.grades), *dict(rule.grading.flags)):
            check_grade_name(word)
        check_grades(rule.grading.grades)
        words_read(rule.grading)
        check_numbers(rule.most)


def check_to_beat(text: str) -> None:
    if not re.fullmatch("[1-9]?d[1-9][0-9]{0,2}", text) or text.endswith("d66"):
        raise Refusal(tr('They are up to nine plain dice of one kind, as in "2d10".'))
