"""What a file's check adds to plain dice: other dice for some rollers, its grades, and pushing it."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from msgspec.structs import asdict

from rollbook.domain.chance.tens import MOST_TENS
from rollbook.domain.dice.expression import dice_in, is_percentile
from rollbook.domain.games.files.definition import CheckRule, Definition
from rollbook.domain.kernel.messages import alternatives, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.resolution.criteria import OF_THE_SHEET, criterion
from rollbook.domain.resolution.expressions import dice_for
from rollbook.domain.resolution.graded_rolls import NO_GRADING, GradedRoll
from rollbook.domain.resolution.grading import words_read
from rollbook.domain.resolution.rolls import DiceRoll
from rollbook.domain.table.commands import Goal
from rollbook.domain.table.results import RollResolved, stat_term
from rollbook.domain.table.state import Character

R = TypeVar("R", bound=GradedRoll)


def _on_the_sheet(game: Definition, roller: Character, words: Iterable[str], sums: Mapping[str, int]) -> dict[str, int]:
    """All are read before any die is, so that no face decides whether a hidden sheet is looked at."""
    keys = {word: game.stats.get(word[1:], word[1:]) for word in words if word[0] == "@" and word not in sums}
    read = {word: stat_term(roller, key, {key: key}).value for word, key in keys.items()}
    return {**sums, **read, "npc": int(roller.npc), "opposed": 0}


def dice_instead(game: Definition, rule: CheckRule, roller: Character, sums: Mapping[str, int]) -> str:
    for each in rule.instead:
        when = criterion(each.when, OF_THE_SHEET)
        if when.holds(_on_the_sheet(game, roller, when.words, sums).__getitem__):
            return each.roll
    return rule.roll


def with_grades(game: Definition, rule: CheckRule, check: R, own: str, sums: Mapping[str, int], tens: int = 0) -> R:
    """`own` are its dice, less any that were added. Grades are for the check's own kind of target."""
    usual, target, dice = rule.goal or Goal(), check.target, dice_in(dice_for(check.table, own))
    if rule.against and target:
        raise Refusal(tr("This check has its own dice to beat. Leave out the target."))
    takes_tens = rule.tens and is_percentile(dice)
    if tens and not (takes_tens and abs(tens) <= MOST_TENS):
        raise Refusal(
            tr("A d100 takes at most {limit} bonus or penalty dice, and other dice take none.", limit=MOST_TENS)
        )
    is_alike = target is None or (target.under, target.success_at is None) == (usual.under, usual.success_at is None)
    if is_alike and rule.grading != NO_GRADING:
        sheet = _on_the_sheet(game, check.side.roller, words_read(rule.grading), sums)
        check = replace(check, grading=rule.grading, sheet=sheet, own_terms=len(dice))
    hides_dice = check.hides_dice or (check.side.roller.hidden and any("@" in each.when for each in rule.instead))
    return replace(
        check, tens=tens if takes_tens else None, to_beat=rule.against, most=rule.most, hides_dice=hides_dice
    )


def graded_attack(game: Definition, attack: DiceRoll) -> DiceRoll:
    if not (game.check and game.check.grading.grades) or game.check.against:
        return attack
    return with_grades(game, game.check, GradedRoll(**asdict(attack)), attack.text, {"@stat": 0, "@mod": 0})


def kept_by_a_push(game: Definition, result: RollResolved) -> tuple[int, ...]:
    rule = game.every_check.get(result.check)
    if not (rule and rule.push and (result.grade or not rule.grading.grades)):
        raise Refusal(tr("That roll cannot be pushed. To roll its dice again, type: reroll {entry}", entry=result.roll))
    if rule.push.after and (result.grade or result.outcome) not in rule.push.after:
        raise Refusal(tr("A roll can be pushed only after: {grades}", grades=alternatives(rule.push.after)))
    return rule.push.keep
