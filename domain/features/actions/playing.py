"""Taking an action's steps in turn, each for every target that it still reaches."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import cast

from rollbook.domain.chance.joint import blank_chance
from rollbook.domain.dice.expression import dice_in
from rollbook.domain.features.actions.aims import Aim
from rollbook.domain.features.actions.attempts import Doing
from rollbook.domain.features.actions.effects import apply_amount, apply_step, named_in, with_amounts
from rollbook.domain.features.actions.steps import (
    AmountStep,
    AttackStep,
    RollingStep,
    SaveStep,
    SpendStep,
    Step,
    TagStep,
)
from rollbook.domain.features.counters.rules import Spend
from rollbook.domain.features.health.damage_rolls import DamageRoll
from rollbook.domain.features.health.harm import Amounts
from rollbook.domain.features.tags.holding import let_go
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.value import replace
from rollbook.domain.resolution.pipeline import Throw, throw_side
from rollbook.domain.resolution.rolls import DiceRoll
from rollbook.domain.table.owed import RollOwed, owe
from rollbook.domain.table.results import PLACES, FurtherRoll, RollResolved
from rollbook.domain.table.rules import EntryFacts

MOST_TARGETS = 50


@dataclass
class _Target:
    who: int
    aim: Aim = field(default_factory=Aim)
    put_off: list[str] | None = None
    """The steps that wait for their own save."""


class Playing:
    def __init__(
        self,
        facts: EntryFacts,
        doing: Doing,
        targets: Sequence[int],
        called: Collection[int] = (),
        places: Sequence[int] = (),
    ) -> None:
        """Those who are `called` roll their own save, later."""
        self._facts, self._doing, self._called = facts, doing, called
        self._targets = [_Target(who) for who in targets]
        self._places = places or range(len(targets))
        self.saves: list[RollResolved] = []
        self._has_result = False

    def play(self) -> None:
        facts, doing, rolling = self._facts, self._doing, 0
        for step in doing.steps:
            if isinstance(step, SpendStep):
                facts.play(Spend(doing.actor, doing.rules.stats.get(step.counter, step.counter), step.amount))
            elif isinstance(step, TagStep) and step.lasting.held_by is not None and doing.is_own:
                let_go(facts, named_in(facts.table, step.lasting.held_by, doing.actor, doing.actor))
        for at, step in enumerate(doing.steps):
            if isinstance(step, AmountStep) and self._is_shared(at):
                self._for_all(at, step, rolling * PLACES)
            elif not isinstance(step, SpendStep):
                for place, each in enumerate(self._targets):
                    self._for_one(at, step, place, each, rolling * PLACES + self._places[place])
            rolling += isinstance(step, RollingStep)
        for each in self._targets:
            if each.put_off:
                owe(facts, RollOwed(each.who, "save", steps="; ".join(each.put_off), by=doing.actor))

    def _reaches(self, step: Step, target: _Target) -> bool:
        return target.put_off is not None or target.aim.share(self._doing.rules.fights, step) != "none"

    def _is_shared(self, at: int) -> bool:
        """An amount is rolled for each hit after an attack, and otherwise once for all."""
        steps = self._doing.steps
        return isinstance(steps[at], AmountStep) and not any(isinstance(each, AttackStep) for each in steps[:at])

    def _for_all(self, at: int, step: AmountStep, side: int) -> None:
        if not (reached := [each for each in self._targets if self._reaches(step, each)]):
            self._keep_faces(at, len(self._targets), side, lambda: self._doing.amount(self._facts.table, step))
            return
        amounts = self._amounts(step, side)
        for each in reached:
            if each.put_off is None:
                apply_amount(
                    self._facts,
                    self._doing,
                    step,
                    each.who,
                    amounts,
                    share=each.aim.share(self._doing.rules.fights, step),
                )
            else:
                each.put_off.append(with_amounts(step, amounts))

    def _for_one(self, at: int, step: Step, place: int, each: _Target, side: int) -> None:
        facts, doing = self._facts, self._doing
        target = facts.table.sheet(each.who)

        def attempt() -> DiceRoll:
            if isinstance(step, AttackStep):
                return doing.attack(facts.table, step, target)
            return (
                doing.save(facts.table, step, target)
                if isinstance(step, SaveStep)
                else doing.amount(facts.table, cast(AmountStep, step), critical=each.aim.critical)
            )

        if each.put_off is not None:
            each.put_off.append(step.text)
        elif not self._reaches(step, each):
            if isinstance(step, RollingStep):
                self._keep_faces(at, place, side, attempt)
            each.aim = each.aim.passed_over(step)
        elif isinstance(step, AttackStep):
            result = self._roll(dice := attempt(), side)
            is_critical = (result.critical or dice.added.critical) and result.flags_matter
            each.aim = each.aim.after(
                doing.rules, step, result.outcome, result.grade, critical=is_critical, fumble=result.fumble
            )
        elif isinstance(step, SaveStep) and each.who in self._called:
            against = f" vs {doing.difficulty(facts.table, step.against).number}" if step.against else ""
            each.put_off = [f"save {step.stat or step.roll}{against}"]
        elif isinstance(step, SaveStep):
            self.saves.append(self._save(at, place, side, attempt()))
            each.aim = each.aim.after(doing.rules, step, self.saves[-1].outcome, self.saves[-1].grade)
        elif isinstance(step, AmountStep):
            amounts = self._amounts(step, side, critical=each.aim.critical)
            share = each.aim.share(doing.rules.fights, step)
            apply_amount(facts, doing, step, each.who, amounts, share=share, critical=each.aim.critical)
        else:
            apply_step(facts, doing, step, target)

    def _save(self, at: int, place: int, side: int, dice: DiceRoll) -> RollResolved:
        if not dice.added.fails:
            return self._roll(dice, side)
        self._keep_faces(at, place, side, lambda: dice)
        failed = dice.grade(Throw((), dice.side.no_total(None, ())), None)
        return self._record(
            replace(failed, outcome="failure", rule="fails", edges=(f"fail:{dice.added.fails}",), edge=""), side
        )

    def _amounts(self, step: AmountStep, side: int, *, critical: bool = False) -> Amounts:
        """One with no dice is no roll, and leaves no record of its own."""
        dice = self._doing.amount(self._facts.table, step, critical=critical)
        has_dice = dice_in(dice.dice(dice.side))
        tally = self._roll(dice, side).side if has_dice else throw_side(dice, dice.side, side, blank_chance(), []).tally
        return dice.amounts(tally) if isinstance(dice, DamageRoll) else {"": tally.total or 0}

    def _thrown(self, dice: DiceRoll, side: int) -> RollResolved:
        drawn: list[Event] = []
        result = dice.grade(throw_side(dice, dice.side, side, self._facts.chance, drawn), None)
        self._facts.apply(drawn)
        return result

    def _roll(self, dice: DiceRoll, side: int) -> RollResolved:
        return self._record(self._thrown(dice, side), side)

    def _record(self, result: RollResolved, side: int) -> RollResolved:
        """Gives it as the GM has ruled on it. The entry's own result stays as it was rolled."""
        again, is_first = self._facts.table.again, not self._has_result
        ruled = again.ruled.get(None if is_first else side) if again and result.outcome else None
        stands = replace(result.as_ruled(ruled), rule="ruled") if ruled else result
        self._facts.apply([result if is_first else FurtherRoll(result.side.who, side, stands)])
        self._has_result = True
        return stands

    def _keep_faces(self, at: int, place: int, side: int, attempt: Callable[[], DiceRoll]) -> None:
        """The next typed faces are those of a roll that was not reached, if the rolls still to come can spare them."""
        chance = self._facts.chance
        if not (chance.every_roll or ((left := chance.groups_left) and left > self._rolls_after(at, place))):
            return
        if dice_in((dice := attempt()).dice(dice.side)):
            result = self._thrown(dice, side)
            self._facts.apply([FurtherRoll(result.side.who, side, result, spare=True)])

    def _rolls_after(self, at: int, place: int) -> int:
        count = 0
        for later, step in enumerate(self._doing.steps[at:], at):
            if isinstance(step, AmountStep):
                dice = self._doing.amount(self._facts.table, step)
                if not dice_in(dice.dice(dice.side)):
                    continue
            elif not isinstance(step, AttackStep | SaveStep):
                continue
            reached = sum(self._reaches(step, each) for each in self._targets[place + 1 if later == at else 0 :])
            count += min(reached, 1) if self._is_shared(later) else reached
        return count
