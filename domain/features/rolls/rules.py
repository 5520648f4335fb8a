"""A roll of any dice, to which no game's rule applies."""

import re
from collections.abc import Iterator
from itertools import count
from typing import cast

from rollbook.domain.chance.chance import Chance
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import replace
from rollbook.domain.resolution.pipeline import resolve, throw_side
from rollbook.domain.resolution.rolls import ROLL_RULES, attempt_roll
from rollbook.domain.table.commands import Roll
from rollbook.domain.table.result_table import AGAIN, LINK
from rollbook.domain.table.results import FurtherRoll, RollResolved
from rollbook.domain.table.rules import EntryFacts, FeatureRules
from rollbook.domain.table.versions import LINKED_TABLES_SINCE

MOST_LINKS = 20
"""In one entry. A table may roll on itself."""
_PLAIN_DICE = lazy_pattern(r"[1-9]?[0-9]?d[1-9][0-9]{0,2}(?:[-+*][0-9]{1,4})?")


def _roll(facts: EntryFacts, command: Roll, chance: Chance) -> None:
    rolled = resolve(attempt_roll(facts.rules, facts.table, command), chance)
    if command.table and facts.table.rules_version >= LINKED_TABLES_SINCE:
        further: list[Event] = []
        rolled = [*rolled[:-1], _followed(facts, cast(RollResolved, rolled[-1]), further, count(1)), *further]
    facts.apply(rolled)


def _followed(facts: EntryFacts, result: RollResolved, further: list[Event], places: Iterator[int]) -> RollResolved:
    """With what each link in its row comes to. Their rolls are added to `further`."""
    who, tables = result.side.who, {fold(each.name) for each in facts.rules.result_tables(facts.table)}

    def rolled(link: re.Match[str]) -> str:
        name = result.table if link[1] == AGAIN else link[1]
        is_table = fold(name) in tables
        if not (is_table or _PLAIN_DICE.fullmatch(name)) or (place := next(places)) > MOST_LINKS:
            return link[0]
        dice = attempt_roll(facts.rules, facts.table, Roll(who, "", table=name) if is_table else Roll(who, name))
        dice, inner = replace(dice, natural=None), list[Event]()
        own = dice.grade(throw_side(dice, dice.side, place, facts.chance, further), None)
        own = _followed(facts, own, inner, places)
        further.extend([FurtherRoll(who, place, own), *inner])
        return own.result if is_table else str(own.side.total)

    return replace(result, result=LINK.sub(rolled, result.result))


RULES = FeatureRules(decide={Roll: _roll}, for_seats=(Roll,), house=ROLL_RULES)
