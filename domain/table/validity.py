"""What makes the parts of a command well formed. `decide` checks these itself, since a command need not be typed."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.numbers import LARGEST_NUMBER
from rollbook.domain.kernel.printable import check_printable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.table import commands
from rollbook.domain.table.commands import SIGNED_DICE, Command, Extras, Goal, Modifier, Setting, Side
from rollbook.domain.table.names import check_name, check_stat_name
from rollbook.domain.table.rules import AnyRules

MOST_NEWCOMERS = 1000
LONGEST_TEXT = 10_000


def check_numbers(*numbers: int | None) -> None:
    for number in numbers:
        if number is not None and abs(number) > LARGEST_NUMBER:
            raise Refusal(tr("A number must be no further from 0 than {limit:,}.", limit=LARGEST_NUMBER))


def check_targets(who: Sequence[int]) -> None:
    if not who or len(set(who)) < len(who):
        raise Refusal(tr("That needs at least one character, and none of them twice."))


def check_modifier(modifier: Modifier) -> None:
    check_numbers(modifier.value)
    check_printable(modifier.label)


@lru_cache(maxsize=256)
def check_side(side: Side) -> None:
    check_printable(*side.stats)
    for modifier in side.modifiers:
        check_modifier(modifier)


def check_extras(extras: Extras) -> None:
    check_printable(*extras.damage)
    for modifier in extras.modifiers:
        check_modifier(modifier)
    is_signed = all(each[:1] in ("+", "-") for each in extras.damage)
    if not (is_signed and all(re.fullmatch(SIGNED_DICE, dice) for dice in extras.dice)):
        raise Refusal(tr("Dice are added to a check with their sign, as in +1d4."))


def check_goal(goal: Goal) -> None:
    check_printable(goal.amount, goal.stat)
    check_numbers(goal.of, goal.success_at)
    if not (goal.amount or goal.stat):
        raise Refusal(tr("A target is a number or a stat, as in: vs 15"))
    if goal.under and goal.success_at is not None:
        raise Refusal(tr("Bands go with vs, as in vs 7/10. With under, give one number."))


def check_newcomer_count(count: int) -> None:
    if not count:
        raise Refusal(tr("There is nobody to add. Name at least one character."))
    if count > MOST_NEWCOMERS:
        raise Refusal(tr("One entry adds at most {most:,} characters. Split the list.", most=MOST_NEWCOMERS))


def check_shared(rules: AnyRules, command: Command) -> None:
    """What holds for a shared command on any table, even where the game decides it its own way."""
    match command:
        case commands.Roll(_, expression, target, goal, _, table):
            check_printable(expression, table)
            check_numbers(target)
            if goal and target is not None:
                raise Refusal(tr("A roll has one target. Leave out the other."))
            if goal:
                check_goal(goal)
        case commands.Note(text) | commands.Scene(text):
            check_free_text(text)
        case commands.Damage(targets, amount) | commands.Heal(targets, amount):
            check_targets(targets)
            check_numbers(amount)
        case commands.Grant(_, amount):
            check_numbers(amount)
        case commands.Remove(targets) | commands.Return(targets):
            check_targets(targets)
        case commands.Rename(_, name):
            check_printable(name)
            check_name(name)
        case commands.Add(newcomers):
            check_newcomer_count(len(newcomers))
            for newcomer in newcomers:
                check_numbers(newcomer.id)
                check_printable(newcomer.name)
                check_name(newcomer.name)
                _check_settings(rules, newcomer.settings)
        case commands.Set(changes):
            check_targets([change.who for change in changes])
            for change in changes:
                if not change.settings:
                    raise Refusal(tr("There is nothing to set. Give at least one stat, as in luck=2."))
                _check_settings(rules, change.settings)
        case commands.Adjust(adjustments):
            check_targets([each.who for each in adjustments])
            for each in adjustments:
                _check_stats_named([step.name for step in each.steps])
                _check_settings(rules, [*each.settings, *(Setting(step.name, step.amount) for step in each.steps)])
        case commands.Unset(erasures):
            check_targets([erasure.who for erasure in erasures])
            for erasure in erasures:
                _check_stats_named(erasure.stats)
        case commands.SetRules(chosen):
            if not chosen:
                raise Refusal(tr("There is nothing to set. Give at least one house rule, as in faces=entered."))
            for name, value in chosen.items():
                check_printable(name, str(value))


def check_free_text(text: str) -> None:
    if not text.strip() or len(text) > LONGEST_TEXT:
        raise Refusal(tr("A note or a scene needs some text, of at most {longest:,} characters.", longest=LONGEST_TEXT))
    check_printable(text)


def _check_stats_named(names: Sequence[str]) -> None:
    if not names:
        raise Refusal(tr("That needs at least one stat."))
    given: set[str] = set()
    for name in names:
        check_printable(name)
        check_stat_name(name, given)
        given.add(fold(name))


def _check_settings(rules: AnyRules, settings: Sequence[Setting]) -> None:
    given: set[str] = set()
    for setting in settings:
        name, key = setting.name, fold(setting.name)
        check_printable(name, setting.tag)
        check_stat_name(name, given)
        given.add(key)
        # The rules look for their own stats under one spelling, so any other would slip past them.
        stored = key if key in rules.settings else rules.stats.get(key, name)
        if name != stored:
            raise Refusal(tr("In this game, {stat} is written {stored}.", stat=name, stored=stored))
        if isinstance(setting.value, str):
            check_printable(setting.value)
        else:
            check_numbers(setting.value)


def not_negative(amount: int) -> int:
    if amount < 0:
        raise Refusal(tr("The amount cannot be negative. Use damage to mark and heal to clear."))
    return amount
