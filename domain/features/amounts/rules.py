"""Rolling an amount, and writing it on a sheet."""

from rollbook.domain.features.health.rules import TEMP
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import replace
from rollbook.domain.resolution.modifiers import ReadySide
from rollbook.domain.resolution.pipeline import throw_side
from rollbook.domain.resolution.rolls import plain_dice
from rollbook.domain.table.commands import Adjust, Adjustment, Setting, Step
from rollbook.domain.table.events import CharacterAdded
from rollbook.domain.table.results import AmountRolled
from rollbook.domain.table.rules import EntryFacts, FeatureRules
from rollbook.domain.table.sheet import counter_of, health_stat, looks_like_a_roll
from rollbook.domain.table.state import THE_GM, Character
from rollbook.domain.table.validity import check_numbers
from rollbook.domain.table.versions import ACTIONS_SINCE


def _fill_in(facts: EntryFacts, character: Character, setting: Setting) -> bool:
    """Health, temporary or not, is at least 1, and keeps any maximum. Other dice after a plain `=` are a saved roll."""
    name, text, table = setting.name, setting.value, facts.table
    if isinstance(text, int) or table.rules_version < ACTIONS_SINCE or not looks_like_a_roll(text):
        return False
    if setting.tag in ("+", "-"):
        amount = max(0, (rolled := _rolled(facts, character, name, text)).tally.total or 0)
        facts.play(Adjust((Adjustment(character.id, (Step(name, amount if setting.tag == "+" else -amount),)),)))
    elif not setting.tag and fold(name) in (health_stat(table), health_stat(table) and TEMP):
        amount = max(1, (rolled := _rolled(facts, character, name, text)).tally.total or 0)
        counter = counter_of(character, name)
        facts.fill_in(character.id, [Setting(name, min(amount, counter[2]) if counter else amount)])
    else:
        return False
    facts.apply([rolled])
    return True


def _rolled(facts: EntryFacts, character: Character, name: str, text: str) -> AmountRolled:
    """The GM rolls for a newcomer, who has no lane yet."""
    place = sum(isinstance(fact, AmountRolled) for fact in facts.facts)
    is_new = any(isinstance(fact, CharacterAdded) and fact.who == character.id for fact in facts.facts)
    dice = replace(plain_dice(facts.table, character, text, facts.rules.stats), hides_dice=character.hidden)
    drawn: list[Event] = []
    tally = throw_side(dice, ReadySide(THE_GM if is_new else character), place, facts.chance, drawn).tally
    check_numbers(tally.total)
    facts.apply(drawn)
    return AmountRolled(character.id, place, name, text, tally)


RULES = FeatureRules(evolve={AmountRolled: lambda table, fact: table}, fill_in=_fill_in)
