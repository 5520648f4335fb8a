"""A dice expression as a roll on the record."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from rollbook.domain.chance.chance import Chance
from rollbook.domain.chance.draw import Draw
from rollbook.domain.chance.entered import EnteredDraw
from rollbook.domain.chance.tally import Tally, Term, total_of
from rollbook.domain.dice.doubts import check_conditions
from rollbook.domain.dice.expression import Stats, Sum, dice_in
from rollbook.domain.dice.parser import ROUNDING_SINCE, parse
from rollbook.domain.dice.roller import roll
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, match, suggestion
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.resolution.hidden_dice import with_dice_hidden
from rollbook.domain.resolution.targets import R, Target, check_bands, judged
from rollbook.domain.resolution.twenties import check_natural, natural_at, with_edge
from rollbook.domain.resolution.writing_out import written_out
from rollbook.domain.table.commands import Edge, Goal, Roll
from rollbook.domain.table.result_table import ResultTable
from rollbook.domain.table.results import RollResolved, check_in_sight, stat_term
from rollbook.domain.table.rules import RULES_VERSION, AnyRules, HouseRule
from rollbook.domain.table.state import GM, AnyTable, Character
from rollbook.domain.table.validity import check_numbers


@lru_cache(maxsize=256)
def expression_of(text: str, rules_version: int, *, divide_down: bool = False) -> Sum:
    expression = parse(text, rules_version, divide_down=divide_down)
    if rules_version >= 2:
        check_conditions(text, expression)
    return expression


def stats_of(character: Character, own: Mapping[str, str], rules_version: int = RULES_VERSION) -> Stats:
    def look_up(word: str) -> Term:
        if character.id == GM:
            raise Refusal(tr("@{stat} needs a sheet. Say whose roll it is: roll WHO EXPRESSION", stat=short(word)))
        check_in_sight(character)
        if (stat := character.stats.get(word)) and stat.name == word:
            return stat_term(character, word, own)
        choices = stat_choices(character, own)
        key = stat_meant(word, choices, whole_numbers=rules_version >= 2)
        if key is None:
            problem = tr("{name} has no {stat}.", name=character.name, stat=short(word))
            raise Refusal(f"{problem} {suggestion(word, choices)}".strip())
        return stat_term(character, key, own)

    return look_up


def spelt_out(
    table: AnyTable, roller: Character, text: str, own: Mapping[str, str], spared: Collection[str] = ()
) -> str:
    """An expression with the roller's saved rolls written out."""
    return written_out(text, roller, own, spared) if table.rules_version >= 2 else text


def dice_for(table: AnyTable, text: str, edge: Edge = "") -> Sum:
    """What is rolled for an expression that has been spelt out."""
    expression = expression_of(text, table.rules_version, divide_down=table.rules.get("division") == "down")
    return dice_for(table, with_edge(text, expression, edge)) if edge else expression


def throw(roller: Character, expression: Sum, stats: Stats, chance: Chance) -> tuple[list[Event], Tally]:
    """The faces to record, if it has dice, and its working."""
    has_dice = bool(dice_in(expression))
    draw: Draw = chance.draw(0, roller) if has_dice else EnteredDraw(0, roller, ())
    tally = roll(expression, draw, stats)
    return [draw.rolled()] if has_dice else [], tally


def unjudged(table: AnyTable, label: str, text: str, tally: Tally, edge: Edge = "") -> RollResolved:
    stood_for = "" if text == label else text
    return RollResolved(roll=table.entry, label=label, side=tally, rule="no-target", stood_for=stood_for, edge=edge)


def roll_expression(
    table: AnyTable, roller: Character, text: str, target: int | None, own: Mapping[str, str], chance: Chance
) -> list[Event]:
    """Dice that are not a check, such as damage, so `natural` does not apply."""
    spelt = spelt_out(table, roller, text, own)
    faces, tally = throw(roller, dice_for(table, spelt), stats_of(roller, own, table.rules_version), chance)
    tally = with_dice_hidden(table, tally, dice_for(table, spelt), is_saved=spelt != text)
    return [*faces, judged(unjudged(table, text, spelt, tally), None if target is None else Target(target))]


def target_for(
    table: AnyTable, roller: Character, goal: Goal, own: Mapping[str, str], stats: Stats | None = None
) -> Target:
    """A goal as the sheets stand. `stats` takes the place of the sheet for the `@words` of its amount."""
    owner = roller if goal.of is None else table.sheet(goal.of)
    terms = [stat_term(table.sheet(owner.id), fold(goal.stat), own)] if goal.stat else []
    label = terms[0].label if terms else ""
    if goal.amount:
        expression = dice_for(table, goal.amount if stats else spelt_out(table, owner, goal.amount, own))
        if dice_in(expression):
            raise Refusal(tr("A target has no dice. Roll those first, then use their total: vs 12"))
        terms += roll(expression, EnteredDraw(0, owner, ()), stats or stats_of(owner, own, table.rules_version)).terms
    number = total_of(terms)
    check_numbers(number)
    if goal.success_at is not None:
        check_bands(number, goal.success_at)
    if not goal.stat and "@" not in goal.amount:
        return Target(number, goal.under, goal.success_at)
    return Target(number, goal.under, goal.success_at, owner.id, label + goal.amount.replace("@", ""), tuple(terms))


def with_natural(table: AnyTable, result: R) -> R:
    if (natural := natural_at(table)) is None:
        return result
    critical, fumble = natural.flags(result.side)
    return replace(result, critical=critical, fumble=fumble)


def stat_choices(character: Character, own: Mapping[str, str]) -> dict[str, str]:
    return {} if character.id == GM else {**own, **{stat.name: key for key, stat in character.stats.items()}}


def stat_meant(word: str, choices: Mapping[str, str], *, whole_numbers: bool = True) -> str | None:
    """The stat that `@word` stands for."""
    return match(word, choices, whole_numbers=whole_numbers) or match(
        word.replace("_", " "), choices, whole_numbers=whole_numbers
    )


class Prepared(Value):
    """All that a roll takes from the table. The roll and its odds both start from this."""

    roller: Character
    label: str
    text: str
    expression: Sum
    stats: Stats
    target: Target | None
    results: ResultTable | None


def table_called(rules: AnyRules, table: AnyTable, word: str) -> ResultTable:
    tables = {each.name: each for each in rules.result_tables(table)}
    name = match(word, {name: name for name in tables})
    if name is None:
        hint = suggestion(word, tables) or tr("Put it on record first: table {name} FILE", name=short(word))
        raise Refusal(tr("No table is called {name}. {hint}", name=short(word), hint=hint))
    return tables[name]


def prepare(rules: AnyRules, table: AnyTable, command: Roll) -> Prepared:
    roller, label = table.present(command.who), command.expression
    results = table_called(rules, table, command.table) if command.table else None
    if results and not (label := label or results.dice):
        raise Refusal(tr("No die spans {name}. Say what to roll: roll EXPRESSION on {name}", name=results.name))
    target = None if command.target is None else Target(command.target)
    if command.goal:
        target = target_for(table, roller, command.goal, rules.stats)
    text, stats = spelt_out(table, roller, label, rules.stats), stats_of(roller, rules.stats, table.rules_version)
    return Prepared(roller, label, text, dice_for(table, text, command.edge), stats, target, results)


def decide_roll(rules: AnyRules, table: AnyTable, command: Roll, chance: Chance) -> list[Event]:
    ready = prepare(rules, table, command)
    faces, tally = throw(ready.roller, ready.expression, ready.stats, chance)
    tally = with_dice_hidden(table, tally, dice_for(table, ready.text), is_saved=ready.text != ready.label)
    result = judged(unjudged(table, ready.label, ready.text, tally, command.edge), ready.target)
    return [*faces, _looked_up(result, ready.results) if ready.results else with_natural(table, result)]


def _looked_up(result: RollResolved, results: ResultTable) -> RollResolved:
    """A target decides the outcome. Without one the row does, if it says."""
    row = results.row(result.side.total or 0)
    result = replace(result, table=results.name, result=row.result)
    if result.target is not None:
        return result
    return replace(result, rule="row", outcome=None if row.success is None else "success" if row.success else "failure")


ROLL_RULES = {
    "natural": HouseRule(None, ("20/1", "off"), check=check_natural, since=2),
    "division": HouseRule(None, ("down", "exact"), since=ROUNDING_SINCE),
}
