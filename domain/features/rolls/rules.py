"""A roll of any dice, to which no game's rule applies."""

from rollbook.domain.chance.chance import Chance
from rollbook.domain.resolution.pipeline import resolve
from rollbook.domain.resolution.rolls import ROLL_RULES, attempt_roll
from rollbook.domain.table.commands import Roll
from rollbook.domain.table.rules import EntryFacts, FeatureRules


def _roll(facts: EntryFacts, command: Roll, chance: Chance) -> None:
    facts.apply(resolve(attempt_roll(facts.rules, facts.table, command), chance))


RULES = FeatureRules(decide={Roll: _roll}, for_seats=(Roll,), house=ROLL_RULES)
