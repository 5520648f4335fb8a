"""A check: the game's expression, with the line's stats for `@stat` and its modifiers for `@mod`."""

import re
from collections.abc import Sequence

from rollbook.domain.chance.tally import Tally, Term, total_of
from rollbook.domain.dice.expression import NoDice, dice_in
from rollbook.domain.dice.sizes import sized
from rollbook.domain.games.files.commands import Check
from rollbook.domain.games.files.definition import MOD, STAT, CheckRule, Definition
from rollbook.domain.games.files.rules.grades import dice_instead, with_grades
from rollbook.domain.games.files.rules.sums import Sums, is_added, sizes_a_die, words_in
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import replace
from rollbook.domain.resolution.conditions import Added, added_by, added_to_attack
from rollbook.domain.resolution.expressions import dice_for, spelt_out
from rollbook.domain.resolution.graded_rolls import GradedRoll
from rollbook.domain.resolution.hidden_dice import are_dice_hidden
from rollbook.domain.resolution.modifiers import ReadySide, modifier_terms
from rollbook.domain.resolution.rolls import attacked
from rollbook.domain.resolution.stat_words import stats_of
from rollbook.domain.resolution.targets import Target, target_for
from rollbook.domain.resolution.twenties import natural_at
from rollbook.domain.table.commands import Extras, Goal, Side
from rollbook.domain.table.results import stat_term
from rollbook.domain.table.state import AnyTable, Character
from rollbook.domain.table.validity import check_extras, check_goal, check_side

DIE_AS_STAT_SINCE = 3
"""The rules version from which a saved `1d8` or `d12+1` is a stat, in a game whose stat is the size of a die."""
_ONE_DIE = r"1?d([0-9]{1,7})(?:!!?|x)?([+-][0-9]{1,9})?"


class FileCheck(GradedRoll, kw_only=True):
    """Its record shows each stat and modifier, in place of their sums."""

    sums: Sums

    def working(self, rolled: Tally) -> Tally:
        return replace(rolled, terms=self.sums.itemised(rolled.terms))

    def written_out(self) -> str:
        return self.sums.valued(self.text)


def check_rule_of(game: Definition, name: str = "") -> CheckRule:
    if game.check is None:
        raise Refusal(tr("The file of {game} has no [check]. Type the dice, as in: roll WHO 2d6", game=game.title))
    if name and name not in game.checks:
        raise Refusal(tr("{game} has no such command.", game=game.title))
    return game.checks[name] if name else game.check


def attempt_check(game: Definition, table: AnyTable, command: Check) -> FileCheck:
    _check_form(command)
    if command.against:
        return _opposed(game, table, command, command.against)
    roller, fights = table.present(command.side.who), game.fights.on(table)
    if foe := attacked(fights, table, roller, command.goal):
        return replace(_attempt(game, table, command, added_to_attack(fights, table, roller, foe)), kind="attack")
    check = _attempt(game, table, command, added_by(roller.effects, ("check",)))
    return replace(check, kind="check") if fights.defence else check


def _opposed(game: Definition, table: AnyTable, command: Check, against: Check) -> FileCheck:
    rule = check_rule_of(game, command.name)
    if not rule.opposed or command.goal or against.goal or against.against or against.side.who == command.side.who:
        raise Refusal(tr("An opposed check has two sides, and no other target."))
    own, other = (
        attempt_check(game, table, replace(each, name=command.name, against=None)) for each in (command, against)
    )
    if rule.opposed == "totals":
        own, other = replace(own, target=None), replace(other, target=None)
    return replace(own, against=other.side, other=other)


def attempt_step(
    game: Definition, table: AnyTable, roller: Character, words: Sequence[str], extras: Extras, target: Target | None
) -> FileCheck:
    """An action's check. A target that it gives takes the place of the game's own."""
    name = next((word for word in words if word in game.checks), "")
    stats = tuple(game.stats.get(word, word) for word in words if word != name)
    goal = Goal(str(target.number), under=(check_rule_of(game, name).goal or Goal()).under) if target else None
    check = attempt_check(
        game, table, Check(Side(roller.id, stats, extras.modifiers), goal, extras.edge, extras.dice, name)
    )
    return replace(check, target=replace(target, under=goal.under)) if goal and target else check


def attempt_save(game: Definition, table: AnyTable, roller: Character, stat: str, extras: Extras) -> FileCheck:
    """A stat such as `dexsave` takes the place of `dex`."""
    stat = game.stats.get(fold(stat), fold(stat))
    key = next((stat + end for end in ("save", " save", "_save", "-save") if stat + end in roller.stats), stat)
    added = added_by(game.fights.effects_on(table, roller), ("save", f"save-{stat}"))
    command = Check(Side(roller.id, (key,), extras.modifiers), None, extras.edge, extras.dice)
    return replace(_attempt(game, table, command, added), label=stat, kind="save")


def _attempt(game: Definition, table: AnyTable, command: Check, added: Added) -> FileCheck:
    rule, roller, side = check_rule_of(game, command.name), table.present(command.side.who), command.side
    names, stats, bonuses, saved = _named(game, rule, table, roller, side.stats)
    modifiers = [*bonuses, *modifier_terms(side)]
    sheet = {"@stat": total_of(stats), "@mod": total_of(modifiers)}
    if saved:
        rule = _with_saved_dice(table, rule, saved)
    elif rule.instead and (side.stats or side.modifiers or not sizes_a_die(rule.roll)):
        rule = replace(rule, roll=dice_instead(game, rule, roller, sheet))
    if added.terms and f"@{MOD}" in fold(rule.roll + (command.goal or rule.goal or Goal()).amount):
        modifiers, added = [*modifiers, *added.terms], replace(added, terms=())
    sums = Sums({STAT: stats, MOD: modifiers}, stats_of(roller, game.stats))

    def spelt(text: str) -> str:
        return spelt_out(table, roller, text, game.stats, (STAT, MOD))

    text, goal = spelt(rule.roll), command.goal or rule.goal
    hides_dice = are_dice_hidden(table, roller, text, is_saved=bool(saved) or text != rule.roll)
    if goal and goal.amount and goal.of is None:
        goal = replace(goal, amount=spelt(goal.amount))
    usual = dice_for(table, text)
    in_goal = words_in(dice_for(table, goal.amount)) if goal and goal.amount and goal.of is None else frozenset()
    if not (side.stats or side.modifiers) and STAT in words_in(usual) | in_goal and not is_added(STAT, usual):
        raise Refusal(tr("A check in {game} needs a stat. Type: check {name} STAT", game=game.title, name=roller.name))
    if (side.modifiers or bonuses) and MOD not in words_in(usual) | in_goal:
        raise Refusal(tr("A modifier would count for nothing in this check. Put it in the target, or use roll."))
    try:
        sized(usual, sums.look_up)
    except NoDice:
        if not rule.no_dice:
            raise Refusal(tr("That leaves no dice to roll. Add a modifier, or type the dice with roll.")) from None
        text = spelt(rule.no_dice)
    except Refusal as refusal:
        if STAT not in words_in(usual) or is_added(STAT, usual):
            raise
        raise Refusal(tr("{problem} @stat is the sum of the stats named on the line.", problem=refusal)) from None
    if MOD in words_in(usual) and not is_added(MOD, dice_for(table, text)):
        names += [f"{each.value:+} {each.label}".strip() for each in side.modifiers]
    check = FileCheck(
        table=table,
        label=" ".join(filter(None, [command.name, *names, *command.dice])),
        side=ReadySide(roller, edge=command.edge),
        target=_target(game, table, roller, goal, sums) if goal else None,
        text=text + "".join(command.dice),
        stats=sums.look_up,
        sums=sums,
        hides_dice=hides_dice,
        natural=natural_at(table),
        check=command.name,
    )
    sheet["@mod"] = total_of(modifiers)
    return with_grades(game, check_rule_of(game, command.name), check, text, sheet, command.tens).under(added)


def _check_form(command: Check) -> None:
    check_side(command.side)
    if command.goal:
        check_goal(command.goal)
    if command.dice:
        check_extras(command.extras)


def _named(
    game: Definition, rule: CheckRule, table: AnyTable, roller: Character, keys: Sequence[str]
) -> tuple[list[str], list[Term], list[Term], list[str]]:
    """The names as the sheet spells them, the stats, what is added to a stat's die, and the saved rolls that have dice.

    One without is a stat.
    """
    names, stats, bonuses, saved = [], [], [], []
    stats_are_dice = table.rules_version >= DIE_AS_STAT_SINCE and sizes_a_die(rule.roll)
    for key in keys:
        if key not in table.sheet(roller.id).rolls:
            is_known = rule.untrained is True or key in (rule.untrained or ())
            stats.append(stat_term(roller, key, {key: key} if is_known else game.stats))
            names.append(stats[-1].label)
            continue
        each = roller.rolls[key]
        names.append(each.name)
        text = spelt_out(table, roller, each.expression, game.stats)
        if stats_are_dice and (die := re.fullmatch(_ONE_DIE, text.replace(" ", ""), re.IGNORECASE)):
            stats.append(Term("stat", int(die[1]), each.name, each.entry))
            bonuses += [Term("modifier", int(die[2]), each.name, each.entry)] if die[2] else []
        elif any(dice_in(dice_for(table, text))):
            saved.append(text)
        else:
            value = target_for(table, roller, Goal(text), game.stats).number
            stats.append(Term("stat", value, each.name, each.entry))
    if stats and saved and not is_added(STAT, dice_for(table, rule.roll)):
        raise Refusal(tr("A saved roll has its own dice, so a stat would count for nothing here. Name one of them."))
    return names, stats, bonuses, saved


def _with_saved_dice(table: AnyTable, rule: CheckRule, saved: Sequence[str]) -> CheckRule:
    """A saved roll takes the place of the game's dice. A target that goes by `@stat` then has nothing to go by."""
    added = [f"@{word}" for word in (STAT, MOD) if is_added(word, dice_for(table, rule.roll))]
    is_by_stat = rule.goal and STAT in words_in(dice_for(table, rule.goal.amount))
    return CheckRule("+".join([*saved, *added]), None if is_by_stat else rule.goal, rule.no_dice)


def _target(game: Definition, table: AnyTable, roller: Character, goal: Goal, sums: Sums) -> Target:
    if goal.of is not None or goal.stat:
        return target_for(table, roller, goal, game.stats)
    target = target_for(table, roller, goal, game.stats, sums.look_up)
    if target.of is None:
        return target
    label = sums.named(goal.amount).replace("@", "")
    return replace(target, label="" if label.isdecimal() else label, terms=sums.itemised(target.terms))
