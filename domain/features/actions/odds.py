"""The odds of an action: its first roll, and for each target the chance of that and the damage to expect."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import cast

from rollbook.domain.chance.tally import total_of
from rollbook.domain.dice.expression import Sum
from rollbook.domain.features.actions.aims import Aim
from rollbook.domain.features.actions.attempts import Doing
from rollbook.domain.features.actions.rules import Act, doing_of
from rollbook.domain.features.actions.steps import AmountStep, AttackStep, DamageStep, RollingStep, SaveStep, Step
from rollbook.domain.features.health.damage_rolls import DamageRoll
from rollbook.domain.features.health.harm import working
from rollbook.domain.features.health.rules import absorbed_by
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.odds.chances import Odds, OnTarget, Patience
from rollbook.domain.odds.expressions import expression_odds
from rollbook.domain.odds.rolls import roll_odds
from rollbook.domain.table.commands import Command
from rollbook.domain.table.effects import Share
from rollbook.domain.table.rules import AnyRules
from rollbook.domain.table.sheet import health_counter
from rollbook.domain.table.state import AnyTable, Character

Spread = dict[int, float]


def odds(rules: AnyRules, table: AnyTable, command: Command, patience: Patience) -> Odds | None:
    if not isinstance(command, Act):
        return None
    doing, targets = doing_of(rules, table, command)
    found = [_on_target(doing, table, table.cast[who], patience) for who in targets]
    if (first := found[0][0]) is None:
        raise Refusal(tr("That action rolls nothing, so it has no odds."))
    return replace(first, targets=tuple(each for _, each in found))


def _on_target(doing: Doing, table: AnyTable, target: Character, patience: Patience) -> tuple[Odds | None, OnTarget]:
    """Each step is taken on the table as it stands, so one that changes a later step's roll is not counted."""
    rolls: list[Odds] = []
    states: dict[Aim, Spread] = {Aim(): {0: 1.0}}
    for step in doing.steps:
        after: dict[Aim, Spread] = defaultdict(lambda: defaultdict(float))
        if isinstance(step, RollingStep):
            rolls.append(_roll_odds(doing, table, step, target, patience))
        for state, spread in states.items():
            for now, more in _ways(doing, table, step, target, state, rolls[-1:], patience):
                _add(after[now], spread, more, patience)
        states = after
    damage = [(amount, share) for spread in states.values() for amount, share in spread.items()]
    counter = health_counter(table, target)
    down = counter and sum(
        share for amount, share in damage if amount - absorbed_by(table, target, amount) >= counter[1]
    )
    judged = next((each.success for each in rolls if each.success is not None), None)
    saves = isinstance(next((step for step in doing.steps if isinstance(step, AttackStep | SaveStep)), None), SaveStep)
    mean = sum(amount * share for amount, share in damage)
    return next(iter(rolls), None), OnTarget(target.name, judged, mean, down, saves)


def _roll_odds(doing: Doing, table: AnyTable, step: Step, target: Character, patience: Patience) -> Odds:
    if isinstance(step, AttackStep):
        return roll_odds(doing.attack(table, step, target), patience)
    if isinstance(step, SaveStep):
        dice = doing.save(table, step, target)
        return Odds(Fraction(0), {}) if dice.added.fails else roll_odds(dice, patience)
    return roll_odds(doing.amount(table, cast(AmountStep, step)), patience)


def _ways(
    doing: Doing, table: AnyTable, step: Step, target: Character, state: Aim, roll: Sequence[Odds], patience: Patience
) -> Iterator[tuple[Aim, Spread]]:
    if (share := state.share(doing.rules.fights, step)) == "none":
        yield state.passed_over(step), {0: 1.0}
    elif isinstance(step, AttackStep | SaveStep):
        yield from (
            (after, {0: float(chance)}) for after, chance in _results(doing.rules, step, state, roll[0]) if chance
        )
    elif isinstance(step, DamageStep):
        dice = cast(DamageRoll, doing.amount(table, step, critical=state.critical))
        yield state, _damage(dice, target, patience, share)
    else:
        yield state, {0: 1.0}


def _results(rules: AnyRules, step: Step, aim: Aim, odds: Odds) -> list[tuple[Aim, Fraction]]:
    after = partial(aim.after, rules, step)
    if odds.grades:
        outcomes = {grade: outcome for each in rules.grades.values() for grade, outcome in each.items()}
        return [(after(outcomes[grade], grade), chance) for grade, chance in odds.grades.items()]
    made, partly = odds.success or Fraction(0), odds.partial or Fraction(0)
    critical, fumble = (odds.critical, odds.fumble) if type(step) is AttackStep else (Fraction(0), Fraction(0))
    return [
        (after("success", "", critical=True), critical),
        (after("success", ""), made - critical),
        (after("partial", ""), partly),
        (after("failure", ""), 1 - made - partly - fumble),
        (after("failure", "", fumble=True), fumble),
    ]


def _damage(dice: DamageRoll, target: Character, patience: Patience, share: Share) -> Spread:
    """Each type is rolled and resisted apart."""
    summands, spread = dice.dice(dice.side).summands, {0: 1.0}
    for kind in dict.fromkeys(dice.types):
        own = Sum(tuple(each for each, its in zip(summands, dice.types, strict=True) if its == kind))
        dealt: Spread = defaultdict(float)
        for total, chance in expression_odds(own, None, dice.stats, patience).totals.items():
            dealt[total_of(working(target, {kind: total * (2 if dice.doubled else 1)}, share=share))] += chance
        spread = _add(defaultdict(float), spread, dealt, patience)
    return spread


def _add(into: Spread, one: Spread, other: Spread, patience: Patience) -> Spread:
    for amount, share in one.items():
        patience()
        for more, its in other.items():
            into[amount + more] += share * its
    return into
