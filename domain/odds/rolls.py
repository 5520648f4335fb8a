"""The odds of an expression against a target, on a table, and under `natural`."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from rollbook.domain.chance.chance import Chance
from rollbook.domain.dice.expression import Dice, Node, Number, Rounded, Selection, Stats, Sum, dice_in, sum_of
from rollbook.domain.dice.roller import roll
from rollbook.domain.dice.sizes import sized
from rollbook.domain.kernel.value import replace
from rollbook.domain.odds.chances import Odds, Patience, too_large
from rollbook.domain.odds.every_way import every_way
from rollbook.domain.odds.expressions import expression_odds
from rollbook.domain.odds.grades import graded_odds
from rollbook.domain.resolution.graded_rolls import GradedRoll
from rollbook.domain.resolution.rolls import DiceRoll
from rollbook.domain.resolution.targets import Target
from rollbook.domain.resolution.twenties import D20, Natural
from rollbook.domain.table.result_table import ResultTable
from rollbook.domain.table.state import THE_GM

_ONE_BY_ONE = Dice(1, 1, selection=Selection(keep=True, highest=True, count=1))
"""Plain dice alone are walked by their sum. With this beside them, each shows its face."""


def roll_odds(attempt: DiceRoll, patience: Patience) -> Odds:
    """Dice can be too many to walk, or open-ended, so these are worked out from the attempt's expression."""
    if isinstance(attempt, GradedRoll) and not attempt.is_plain:
        return graded_odds(attempt, patience)
    expression, stats = attempt.whole_expression(), attempt.stats
    odds = target_odds(expression, attempt.target, stats, patience)
    if attempt.results:
        odds = _on_table(odds, attempt.results, expression, stats, patience)
    if attempt.natural:
        critical, fumble = natural_odds(expression, attempt.natural, stats, patience)
        odds = replace(odds, critical=critical, fumble=fumble, flags_matter=attempt.kind in ("", "attack"))
        if attempt.kind == "attack" and odds.success is not None:
            odds = replace(odds, success=odds.success + _by_naturals(attempt, attempt.natural, expression, patience))
    return replace(odds, critical=odds.success or Fraction(0)) if attempt.added.critical else odds


def _by_naturals(attempt: DiceRoll, natural: Natural, expression: Sum, patience: Patience) -> Fraction:
    """How much more often an attack hits, since a critical always does and a fumble never."""
    stats, expression = attempt.stats, sized(expression, attempt.stats)
    at = next((at for at, each in enumerate(expression.summands) if _has_a_d20(Sum((each,)))), None)
    if at is None:
        return Fraction(0)
    summand = expression.summands[at]
    (_, die), *others = summand.factors
    if others or not isinstance(die, Dice) or _first_kept(die) != die:
        raise too_large()
    reached = [_at_least(sum_of([die]), face, stats, patience) for face in range(D20 + 2)]
    more = Fraction(0)
    for face in (*range(1, natural.fumble_to + 1), *range(natural.critical_from, D20 + 1)):
        shown = replace(summand, factors=(("*", Number(face)),))
        rest = Sum((*expression.summands[:at], shown, *expression.summands[at + 1 :]))
        by_total = target_odds(rest, attempt.target, stats, patience).success or 0
        more += (reached[face] - reached[face + 1]) * ((face >= natural.critical_from) - by_total)
    return more


def _has_a_d20(node: Node) -> bool:
    return any(dice.die == D20 for dice in dice_in(node))


def target_odds(expression: Sum, target: Target | None, stats: Stats, patience: Patience) -> Odds:
    if target is None:
        return expression_odds(expression, None, stats, patience)
    odds = expression_odds(expression, target.number + 1 if target.under else target.number, stats, patience)
    reached = odds.success or Fraction(0)
    if target.under:
        return replace(odds, success=1 - reached)
    if target.success_at is None:
        return odds
    success = _at_least(expression, target.success_at, stats, patience)
    return replace(odds, success=success, partial=reached - success)


def natural_odds(expression: Sum, natural: Natural, stats: Stats, patience: Patience) -> tuple[Fraction, Fraction]:
    """The chances of a critical and of a fumble."""
    parts = [part for part in _parts(sized(expression, stats)) if _has_a_d20(part)]
    if not parts:
        return Fraction(0), Fraction(0)
    if isinstance(first := parts[0], Dice) and (kept := _first_kept(first)):
        alone = sum_of([kept])
        critical = _at_least(alone, natural.critical_from, stats, patience)
        return critical, 1 - _at_least(alone, natural.fumble_to + 1, stats, patience)
    walked = sum_of([*parts, _ONE_BY_ONE])

    def flags(chance: Chance) -> tuple[bool, bool]:
        patience()
        return natural.flags(roll(walked, chance.draw(0, THE_GM), stats))

    ways: dict[tuple[bool, bool], Fraction] = defaultdict(Fraction)
    for share, flagged in every_way(flags):
        ways[flagged] += share
    return ways[True, False], ways[False, True]


def _at_least(expression: Sum, total: int, stats: Stats, patience: Patience) -> Fraction:
    return expression_odds(expression, total, stats, patience).success or Fraction(0)


def _parts(node: Node) -> Iterator[Node]:
    """The pieces that are rolled apart from one another, in order."""
    if isinstance(node, Rounded):
        node = node.inside
    if not isinstance(node, Sum):
        yield node
        return
    for summand in node.summands:
        for _, factor in summand.factors:
            yield from _parts(factor)


def _first_kept(dice: Dice) -> Dice | None:
    """Dice whose total falls as the first kept face of these does, where there are such."""
    if dice.selection:
        return replace(dice, success=None) if dice.selection.keep and dice.selection.count == 1 else None
    return None if dice.reroll_once and dice.count > 1 else replace(dice, count=1, explode=None, success=None)


def _on_table(odds: Odds, results: ResultTable, expression: Sum, stats: Stats, patience: Patience) -> Odds:
    reached = [_at_least(expression, row.start, stats, patience) for row in results.rows[1:]]
    shares: dict[str, Fraction] = defaultdict(Fraction)
    success = Fraction(0)
    for row, (this, following) in zip(results.rows, pairwise([Fraction(1), *reached, Fraction(0)]), strict=True):
        shares[row.result] += this - following
        if row.success:
            success += this - following
    rows_judge = odds.success is None and any(row.success is not None for row in results.rows)
    return replace(odds, results=dict(shares), success=success if rows_judge else odds.success)
