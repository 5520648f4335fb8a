"""Whether a game can play an action's steps. A wrong one is refused when it is defined."""

from collections.abc import Iterable, Sequence

from rollbook.domain.dice.expression import dice_in
from rollbook.domain.features.actions.steps import (
    AttackStep,
    CheckStep,
    DamageStep,
    SaveStep,
    SpendStep,
    Step,
    TagStep,
    in_step,
    steps_in,
)
from rollbook.domain.features.health.damage_rolls import MIXED, types_of
from rollbook.domain.features.tags.rules import check_condition
from rollbook.domain.features.tags.words import Lasting
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import nearly_spells
from rollbook.domain.resolution.expressions import expression_of
from rollbook.domain.table.effects import TRIGGERS, effects_in
from rollbook.domain.table.labels import check_label
from rollbook.domain.table.rules import RULES_VERSION, AnyRules, check_results
from rollbook.domain.table.state import Effect


def check_steps(rules: AnyRules, action: str, *, is_trigger: bool = False) -> None:
    steps = steps_in(action)
    for at, step in enumerate(steps):
        with in_step(at + 1, step.text):
            _check_step(rules, step, steps[:at])
            if is_trigger and isinstance(step, AttackStep | SpendStep):
                raise Refusal(tr("A condition's steps happen to its bearer, so they neither attack nor spend."))
            if isinstance(step, TagStep):
                check_label(step.name)
                check_condition(rules, step.name, step.lasting.effects)
                check_triggers(rules, effects_in(step.name, step.lasting.effects), is_inside_one=is_trigger)


def check_triggers(rules: AnyRules, effects: Iterable[Effect], *, is_inside_one: bool = False) -> None:
    for effect in effects:
        if effect.key not in TRIGGERS:
            continue
        if is_inside_one:
            raise Refusal(tr("A condition's steps may set another, but not one with steps of its own."))
        check_steps(rules, effect.value, is_trigger=True)
        if effect.key == "ends" and not isinstance(steps_in(effect.value)[0], SaveStep):
            raise Refusal(tr('ends begins with a save, as in: ends="save wis vs 13"'))


def _check_step(rules: AnyRules, step: Step, before: Sequence[Step]) -> None:
    game = tr(rules.title)
    grades = [*step.only, *(step.shares if isinstance(step, DamageStep) else ())]
    if grades and (isinstance(step, SpendStep) or not any(isinstance(each, AttackStep | SaveStep) for each in before)):
        raise Refusal(
            tr("A step goes by the grade of the attack, check or save before it, and spend comes before all.")
        )
    check_results(rules, grades)
    match step:
        case AttackStep() | SaveStep() if rules.own_rolls:
            raise Refusal(tr("{game} makes its own rolls. Type those on their own line.", game=game))
        case DamageStep() if rules.own_rolls == "cards" and dice_in(expression_of(step.roll, RULES_VERSION)):
            raise Refusal(tr("{game} makes its own rolls. Type those on their own line.", game=game))
        case CheckStep() if not rules.check:
            raise Refusal(tr("This game has no check. Give the dice, as in: attack 2d6+@aim vs 9"))
        case CheckStep():
            pass
        case AttackStep(against="") if not rules.fights.defence:
            raise Refusal(tr("This game has no usual defence. Name one, as in: attack d20+5 vs armour"))
        case SaveStep(roll="") if not rules.save:
            raise Refusal(tr("This game has no check to save with. Give the dice, as in: save 2d6+@will vs 9"))
        case SaveStep(against="") if rules.fights.defence:
            raise Refusal(tr("Type it as in: {example}", example="save dex vs 15"))
        case SaveStep(stat=stat) if (
            stat and stat not in rules.stats and (close := nearly_spells(stat, rules.abilities))
        ):
            raise Refusal(tr("Did you mean {word}?", word=close))
        case DamageStep(half=True) if not any(isinstance(each, SaveStep) for each in before):
            raise Refusal(tr("half is for those who save, so it needs a save before it."))
        case DamageStep() if any(MIXED in kind for kind in types_of(expression_of(step.roll, RULES_VERSION))):
            raise Refusal(tr("One term has several types of damage. Give each its own, as in d6[fire]+d6[cold]."))
        case TagStep(lasting=Lasting(turns=int(turns))) if turns < 1:
            raise Refusal(tr("A tag lasts at least 1 turn. Leave the number out to keep it until untag."))
        case TagStep(lasting=Lasting(turns=int(), until=str())):
            raise Refusal(tr("A tag lasts some turns, or until someone's turn. Give one."))
