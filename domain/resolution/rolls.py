"""A dice expression as an attempt: `roll`, a game file's check, and rolled damage."""

from collections.abc import Mapping
from typing import Any, Literal, Self

from rollbook.domain.chance.entered import EnteredDraw
from rollbook.domain.chance.tally import Tally
from rollbook.domain.dice.expression import Number, Stats, Sum, dice_in, sum_of
from rollbook.domain.dice.parser import ROUNDING_SINCE
from rollbook.domain.dice.roller import roll
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, match, suggestion
from rollbook.domain.kernel.value import replace
from rollbook.domain.resolution.conditions import NOTHING_ADDED, Added, added_to_attack
from rollbook.domain.resolution.expressions import dice_for, spelt_out
from rollbook.domain.resolution.grades import NATURAL_HIT, NATURAL_MISS, by_row, judge
from rollbook.domain.resolution.hidden_dice import are_dice_hidden
from rollbook.domain.resolution.modifiers import ReadySide, modifier_terms
from rollbook.domain.resolution.pipeline import Attempt, NewDraw, Throw
from rollbook.domain.resolution.stat_words import stats_of
from rollbook.domain.resolution.targets import plain_target, target_for
from rollbook.domain.resolution.twenties import Natural, check_natural, natural_at
from rollbook.domain.table.commands import Extras, Goal, Roll
from rollbook.domain.table.effects import Fights
from rollbook.domain.table.result_table import ResultTable
from rollbook.domain.table.results import RollResolved
from rollbook.domain.table.rules import AnyRules, HouseRule
from rollbook.domain.table.state import AnyTable, Character

_NO_EXTRAS = Extras()


class DiceRoll(Attempt[Any, Throw, RollResolved], kw_only=True):
    text: str
    """The expression, with its saved rolls written out."""
    stats: Stats
    hides_dice: bool
    natural: Natural | None = None
    results: ResultTable | None = None
    kind: Literal["", "attack", "save", "check", "damage", "amount"] = ""
    added: Added = NOTHING_ADDED
    takes_a_sum: bool = True
    """Whether its real dice may be typed as one."""

    def under(self, added: Added, extras: Extras = _NO_EXTRAS) -> Self:
        """With what conditions and the line add. The faces of added dice follow its own."""
        if added is NOTHING_ADDED and extras is _NO_EXTRAS:
            return self
        side = self.side.plus(*modifier_terms(extras), *added.terms)
        side = replace(side, edge=added.edge_with(side.edge or extras.edge))
        if added.edges and side.edge and not self.takes_edges():
            tag = added.edges[0].partition(":")[2]
            raise Refusal(tr("{tag} gives {word}, which needs a d20. First: untag WHO {tag}", tag=tag, word=side.edge))
        return replace(self, side=side, text="".join([self.text, *extras.dice, *added.dice]), added=added)

    def dice(self, side: ReadySide) -> Sum:
        return dice_for(self.table, self.text, side.edge)

    def whole_expression(self) -> Sum:
        """With all that the side adds."""
        added = sum_of(Number(term.value) for term in self.side.terms)
        return Sum(self.dice(self.side).summands + added.summands)

    def takes_edges(self) -> bool:
        return "20" in self.text

    def throw(self, side: ReadySide, new_draw: NewDraw) -> Throw:
        expression = self.dice(side)
        draw = new_draw() if dice_in(expression) else None
        rolled = roll(expression, draw or EnteredDraw(0, side.roller, ()), self.stats, alone=self.takes_a_sum)
        return Throw((draw.rolled(),) if draw else (), self.tallied(side, rolled))

    def tallied(self, side: ReadySide, rolled: Tally) -> Tally:
        tally = self.working(rolled)
        if side.terms:
            tally = side.tally(tally.source, tally.faces, *tally.terms)
        return replace(tally, hidden="faces") if self.hides_dice else tally

    def working(self, rolled: Tally) -> Tally:
        """The expression's terms, as they go on record."""
        return rolled

    def written_out(self) -> str:
        """The expression, as it goes on record."""
        return self.text

    def grade(self, throw: Throw, against: Tally | None) -> RollResolved:
        """A target decides the outcome. Without one, a result table's row does."""
        tally, target, text = throw.tally, self.target, self.written_out()
        row = self.results.row(tally.total or 0) if self.results else None
        grade = by_row(row.success, "row") if row and not target else judge(tally, target)
        critical, fumble = self.natural.flags(tally) if self.natural else (False, False)
        if self.kind == "attack" and (critical or fumble):
            grade = NATURAL_HIT if critical else NATURAL_MISS
        result = self.result(RollResolved, grade, tally)
        if self.kind or self.added.edges:
            critical |= self.added.critical and grade.outcome == "success"
            result = replace(result, kind=self.kind, edges=self.added.edges)
        stood_for = "" if text == self.label else text
        result = replace(result, critical=critical, fumble=fumble, stood_for=stood_for, edge=self.side.edge)
        if self.results and row:
            result = replace(result, table=self.results.name, result=row.result)
        if target:
            result = replace(result, under=target.under, success_at=target.success_at)
            result = replace(result, target_of=target.of, target_label=target.label, target_terms=target.terms)
        return result


def plain_dice(table: AnyTable, roller: Character, label: str, own: Mapping[str, str]) -> DiceRoll:
    """Dice that are not a check, such as damage, so `natural` does not apply."""
    text = spelt_out(table, roller, label, own)
    return DiceRoll(
        table=table,
        label=label,
        side=ReadySide(roller),
        text=text,
        stats=stats_of(roller, own, table.rules_version),
        hides_dice=are_dice_hidden(table, roller, text, is_saved=text != label),
    )


def table_called(rules: AnyRules, table: AnyTable, word: str) -> ResultTable:
    tables = {each.name: each for each in rules.result_tables(table)}
    name = match(word, {name: name for name in tables})
    if name is None:
        hint = suggestion(word, tables) or tr("Put it on record first: table {name} FILE", name=short(word))
        raise Refusal(tr("No table is called {name}. {hint}", name=short(word), hint=hint))
    return tables[name]


def attempt_roll(rules: AnyRules, table: AnyTable, command: Roll) -> DiceRoll:
    roller, label = table.present(command.who), command.expression
    results = table_called(rules, table, command.table) if command.table else None
    if results and not (label := label or results.dice):
        raise Refusal(tr("No die spans {name}. Say what to roll: roll EXPRESSION on {name}", name=results.name))
    target = target_for(table, roller, command.goal, rules.stats) if command.goal else plain_target(command.target)
    dice = replace(
        plain_dice(table, roller, label, rules.stats),
        side=ReadySide(roller, edge=command.edge),
        target=target,
        natural=None if results else natural_at(table),
        results=results,
    )
    fights = rules.fights.on(table)
    if foe := attacked(fights, table, roller, command.goal):
        return replace(dice, kind="attack").under(added_to_attack(fights, table, roller, foe))
    return replace(dice, kind="check") if fights.defence else dice


def attacked(fights: Fights, table: AnyTable, roller: Character, goal: Goal | None) -> Character | None:
    """Any roll against someone's defence is an attack on them."""
    if goal and fights.defence and fights.defence in (fold(goal.stat), fold(goal.amount).removeprefix("@")):
        return roller if goal.of is None else table.sheet(goal.of)
    return None


ROLL_RULES = {
    "natural": HouseRule(None, ("20/1", "off"), check=check_natural, since=2),
    "division": HouseRule(None, ("down", "exact"), since=ROUNDING_SINCE),
}
