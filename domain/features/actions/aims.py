"""How an action stands with one of its targets, and so which steps reach them."""

from rollbook.domain.features.actions.steps import AttackStep, DamageStep, SaveStep, Step
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.table.effects import Fights, Share
from rollbook.domain.table.results import CRITICAL, FUMBLE, Outcome
from rollbook.domain.table.rules import AnyRules


class Aim(Value):
    missed: bool = False
    saved: bool = False
    critical: bool = False
    """Whether the damage dice are doubled."""
    results: tuple[str, ...] = ()
    """What the latest roll can be called, the most exact word first. Empty if that roll was not made."""
    is_save: bool = False

    def after(
        self,
        rules: AnyRules,
        step: Step,
        outcome: Outcome | None,
        grade: str,
        *,
        critical: bool = False,
        fumble: bool = False,
    ) -> "Aim":
        """An outcome that shares its name with a grade stands for that grade alone."""
        if grade:
            is_a_grade = any(outcome in each for each in rules.grades.values())
            words = [grade, "" if is_a_grade else outcome]
        else:
            words = [CRITICAL * critical, FUMBLE * fumble, outcome]
        results = tuple(filter(None, words))
        if isinstance(step, SaveStep):
            return Aim(saved=outcome != "failure", results=results, is_save=True)
        return Aim(missed=outcome == "failure", critical=critical and not grade, results=results)

    def share(self, fights: Fights, step: Step) -> Share:
        """Of a step that deals no damage, it is all or none."""
        if step.only and set(step.only).isdisjoint(self.results):
            return "none"
        is_damage = isinstance(step, DamageStep)
        halves = isinstance(step, DamageStep) and step.half and (self.is_save or self.saved)
        usual = fights.on_save if halves else fights.on_hit if is_damage and not self.is_save else {}
        for shares in (step.shares if isinstance(step, DamageStep) else {}, usual):
            if found := next((shares[word] for word in self.results if word in shares), None):
                return found
        if halves and self.saved:
            return "half"
        return "all" if step.only or not (self.missed or self.saved) else "none"

    def passed_over(self, step: Step) -> "Aim":
        return replace(self, results=()) if isinstance(step, AttackStep | SaveStep) else self
