"""The roll that each step makes, for playing it or for its odds."""

from rollbook.domain.features.actions.steps import AmountStep, AttackStep, CheckStep, DamageStep, SaveStep, Step
from rollbook.domain.features.health.damage_rolls import damage_roll
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.resolution.conditions import added_by, added_to_attack
from rollbook.domain.resolution.graded_rolls import NO_GRADING, GradedRoll
from rollbook.domain.resolution.hidden_dice import are_dice_hidden
from rollbook.domain.resolution.rolls import DiceRoll, plain_dice
from rollbook.domain.resolution.targets import Target, target_for
from rollbook.domain.resolution.twenties import natural_at
from rollbook.domain.table.commands import Extras, Goal
from rollbook.domain.table.rules import AnyRules
from rollbook.domain.table.state import AnyTable, Character
from rollbook.domain.table.validity import check_extras

DEATH_SAVE_LABEL = "death-save"


class Doing(Value):
    """An action as someone takes it."""

    rules: AnyRules
    actor: int
    steps: tuple[Step, ...]
    label: str = ""
    """The action's name. A condition's steps have none, and are no secret of anyone's sheet."""
    extras: Extras = Extras()
    is_own: bool = True
    """False for a condition's steps, and for the rest of an action after a target's own save."""

    def check_extras(self) -> None:
        check_extras(extras := self.extras)
        if extras.damage and self._first(DamageStep) is None:
            raise Refusal(tr("That deals no damage to add to."))
        modified = self._modified
        if (extras.edge or extras.modifiers or extras.dice) and not modified:
            raise Refusal(tr("That makes no roll to add to."))
        if extras.edge and isinstance(modified, AmountStep):
            raise Refusal(tr("Only an attack or a save takes {word}.", word=extras.edge))

    def _first(self, kind: type[Step]) -> Step | None:
        return next((step for step in self.steps if isinstance(step, kind)), None)

    @property
    def _modified(self) -> Step | None:
        """A line's modifiers go to the attack, or else the save, or else the amount."""
        return self._first(AttackStep) or self._first(SaveStep) or self._first(AmountStep)

    def _extras_for(self, step: Step) -> Extras:
        modified = self._modified
        return (
            self.extras
            if step is modified or (isinstance(step, AttackStep) and isinstance(modified, AttackStep))
            else Extras()
        )

    def attack(self, table: AnyTable, step: AttackStep, foe: Character) -> DiceRoll:
        actor, stats, fights = table.character(self.actor), self.rules.stats, self.rules.fights
        target, extras = self._defence(table, step, foe), self._extras_for(step)
        if isinstance(step, CheckStep) and self.rules.check:
            check: DiceRoll = self.rules.check(table, actor, step.roll.split(), extras, target)
            if not (check.target or (isinstance(check, GradedRoll) and check.to_beat)):
                raise Refusal(tr("Type it as in: {example}", example="check shoot vs 2"))
            return replace(check, label=self.label, kind="check")
        dice = plain_dice(table, actor, step.roll, stats)
        hides_dice = are_dice_hidden(table, actor, dice.text, is_saved=True)
        dice = replace(dice, label=self.label, target=target, natural=natural_at(table), hides_dice=hides_dice)
        added = added_to_attack(fights, table, actor, foe, far=step.far or self.extras.far)
        attack: DiceRoll = self.rules.graded(replace(dice, kind="attack", takes_a_sum=not dice.natural))
        return attack.under(added, extras)

    def _defence(self, table: AnyTable, step: AttackStep, foe: Character) -> Target | None:
        """A check that names none has the game's own target."""
        actor, stats = table.character(self.actor), self.rules.stats
        if step.against.isdigit():
            return Target(int(step.against), of=foe.id)
        if isinstance(step, CheckStep) and not step.against:
            return None
        against = stats.get(step.against, step.against) or self.rules.fights.defence
        return target_for(table, actor, Goal(stat=against, of=foe.id), stats)

    def save(self, table: AnyTable, step: SaveStep, roller: Character) -> DiceRoll:
        extras = self._extras_for(step)
        if step.stat and self.rules.save:
            dice: DiceRoll = self.rules.save(table, roller, step.stat, extras)
        else:
            dice = replace(plain_dice(table, roller, step.roll, self.rules.stats), kind="save")
            dice = dice.under(added_by(roller.effects, ("save",)), extras)
            if self.label == DEATH_SAVE_LABEL:
                dice = replace(dice, label=self.label, takes_a_sum=False)
        if not (step.against or dice.target or (isinstance(dice, GradedRoll) and dice.to_beat)):
            raise Refusal(tr("Type it as in: {example}", example="save dex vs 15"))
        if not step.against:
            return dice
        if isinstance(dice, GradedRoll) and (
            dice.to_beat or (dice.target and (dice.target.under or dice.target.success_at))
        ):
            dice = replace(dice, grading=NO_GRADING, to_beat="")  # Its grades are for another kind of target.
        return replace(dice, target=self.difficulty(table, step.against))

    def difficulty(self, table: AnyTable, text: str) -> Target:
        """It is the actor's number, and so is hidden with their sheet."""
        actor = table.character(self.actor)
        target = target_for(table, actor, Goal(text), self.rules.stats)
        is_from_sheet = (actor.hidden and self.label != "") or "@" in text
        return replace(target, of=actor.id, label="") if is_from_sheet else target

    def amount(self, table: AnyTable, step: AmountStep, *, critical: bool = False) -> DiceRoll:
        """What conditions and the line add to damage goes to the first."""
        actor, extras = table.character(self.actor), self._extras_for(step)
        more = [*(f"{each.value:+}" for each in extras.modifiers), *extras.dice]
        dice = plain_dice(table, actor, step.roll, self.rules.stats)
        dice = replace(dice, hides_dice=actor.hidden and (self.label != "" or dice.hides_dice))
        if not isinstance(step, DamageStep):
            return replace(dice, kind="amount", text="".join([dice.text, *more]))
        is_first = step is self._first(DamageStep)
        more += self.extras.damage if is_first else ()
        effects = actor.effects if is_first and self.is_own else ()
        return damage_roll(
            replace(dice, kind="damage", label="".join([dice.label, *more])), more, effects, critical=critical
        )
