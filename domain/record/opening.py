"""Entry 1: starting a session, and carrying a campaign into it."""

from rollbook.domain import events
from rollbook.domain.decide import Proceedings
from rollbook.domain.events import Event
from rollbook.domain.games import game_named
from rollbook.domain.house_rules import check_rule
from rollbook.domain.record import model
from rollbook.domain.record.entries import Entry, Facts
from rollbook.domain.record.ledger import Ledger, blank_table
from rollbook.domain.value import replace


def opening(start: model.Start, carried: Facts) -> Facts:
    table = replace(blank_table(start), entry=1)
    game = game_named(start.system)
    facts = Proceedings(game, table)
    facts.apply(
        [model.SessionStarted(start.name, start.system, start.rules_version, start.commitments, start.guessable)]
    )
    for name, value in sorted(start.rules.items()):
        check_rule(game, name, value)
        facts.apply([events.RuleSet(name, value)])
    if start.parent:
        facts.apply([model.CarriedOver(start.parent, len(carried)), *carried])
    for who in facts.table.cast:
        facts.state(events.CharacterSeated(who))
    return tuple(facts.facts)


def carried_in(first: Entry) -> Facts:
    for at, fact in enumerate(first.facts, 1):
        if isinstance(fact, model.CarriedOver):
            return first.facts[at : at + fact.facts]
    return ()


def ending(ledger: Ledger) -> Entry | None:
    return next((entry for entry in reversed(ledger.entries) if isinstance(entry.said.command, model.End)), None)


def left_behind(ledger: Ledger) -> Facts:
    """The facts that set the next evening's table. The GM's removed characters are dropped."""
    cast = [character for character in ledger.table.cast.values() if not (character.removed and character.npc)]
    facts: list[Event] = []
    for character in cast:
        who = character.id
        facts.append(events.CharacterAdded(who, character.name, character.npc))
        facts += [events.StatSet(who, stat.name, stat.value, stat.tag) for stat in character.stats.values()]
        facts += [events.DamageMarked(who, character.damage)] if character.damage else []
        facts += [events.CharacterRemoved(who)] if character.removed else []
    return (*facts, *ledger.game.rules.carry(ledger.table, cast))
