"""A dice expression as a roll on the record."""

from collections.abc import Mapping
from functools import lru_cache

from rollbook.domain.chance.chance import Chance
from rollbook.domain.chance.draw import Draw
from rollbook.domain.chance.entered import EnteredDraw
from rollbook.domain.chance.tally import Term
from rollbook.domain.dice.doubts import check_conditions
from rollbook.domain.dice.expression import Sum, dice_in
from rollbook.domain.dice.parser import parse
from rollbook.domain.dice.roller import Stats, roll
from rollbook.domain.event import Event
from rollbook.domain.messages import short, tr
from rollbook.domain.refusal import Refusal
from rollbook.domain.spelling import match, suggestion
from rollbook.domain.table.commands import Roll
from rollbook.domain.table.results import RollResolved, reach, stat_term
from rollbook.domain.table.rules import RULES_VERSION, AnyRules, HouseRule
from rollbook.domain.table.state import GM, AnyTable, Character


@lru_cache(maxsize=256)
def expression_of(text: str, rules_version: int) -> Sum:
    expression = parse(text, rules_version)
    if rules_version >= 2:
        check_conditions(text, expression)
    return expression


def stats_of(character: Character, own: Mapping[str, str], rules_version: int = RULES_VERSION) -> Stats:
    def look_up(word: str) -> Term:
        if character.id == GM:
            raise Refusal(tr("@{stat} needs a sheet. Say whose roll it is: roll WHO EXPRESSION", stat=short(word)))
        choices = stat_choices(character, own)
        key = stat_meant(word, choices, whole_numbers=rules_version >= 2)
        if key is None:
            problem = tr("{name} has no {stat}.", name=character.name, stat=short(word))
            raise Refusal(f"{problem} {suggestion(word, choices)}".strip())
        return stat_term(character, key, own)

    return look_up


def roll_expression(
    table: AnyTable, roller: Character, text: str, target: int | None, own: Mapping[str, str], chance: Chance
) -> list[Event]:
    expression = expression_of(text, table.rules_version)
    has_dice = any(dice_in(expression))
    draw: Draw = chance.draw(0, roller) if has_dice else EnteredDraw(0, roller, ())
    tally = roll(expression, draw, stats_of(roller, own, table.rules_version))
    outcome, rule = reach(tally.total or 0, target)
    result = RollResolved(roll=table.entry, label=text, side=tally, rule=rule, target=target, outcome=outcome)
    return [draw.rolled(), result] if has_dice else [result]


def stat_choices(character: Character, own: Mapping[str, str]) -> dict[str, str]:
    return {} if character.id == GM else {**own, **{stat.name: key for key, stat in character.stats.items()}}


def stat_meant(word: str, choices: Mapping[str, str], *, whole_numbers: bool = True) -> str | None:
    """The stat that `@word` stands for."""
    return match(word, choices, whole_numbers=whole_numbers) or match(
        word.replace("_", " "), choices, whole_numbers=whole_numbers
    )


def decide_roll(rules: AnyRules, table: AnyTable, command: Roll, chance: Chance) -> list[Event]:
    return roll_expression(table, table.present(command.who), command.expression, command.target, rules.stats, chance)


ROLL_RULES: dict[str, HouseRule] = {}
