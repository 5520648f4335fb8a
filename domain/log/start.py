"""Entry 1, which starts a session."""

from rollbook.domain.games.registry import game_named
from rollbook.domain.log.commands import Start
from rollbook.domain.log.entry import Facts
from rollbook.domain.log.events import CarriedOver, SessionStarted
from rollbook.domain.log.ledger import blank_table
from rollbook.domain.table import events
from rollbook.domain.table.decide import Proceedings
from rollbook.domain.table.house_rules import check_rule
from rollbook.domain.value import replace


def start_facts(start: Start, carried: Facts) -> Facts:
    table = replace(blank_table(start), entry=1)
    game = game_named(start.system)
    facts = Proceedings(game, table)
    facts.apply([SessionStarted(start.name, start.system, start.rules_version, start.commitments, start.guessable)])
    for name, value in sorted(start.rules.items()):
        check_rule(game, name, value)
        facts.apply([events.RuleSet(name, value)])
    if start.parent:
        facts.apply([CarriedOver(start.parent, len(carried)), *carried])
    for who in facts.table.cast:
        facts.state(events.CharacterSeated(who))
    return tuple(facts.facts)
