"""What one evening of a campaign leaves for the next."""

from rollbook.domain.event import Event
from rollbook.domain.log.commands import End
from rollbook.domain.log.entry import Entry, Facts
from rollbook.domain.log.events import CarriedOver
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.table import events
from rollbook.domain.table.mechanisms.every import mechanisms_but


def carried_in(first: Entry) -> Facts:
    for at, fact in enumerate(first.facts, 1):
        if isinstance(fact, CarriedOver):
            return first.facts[at : at + fact.facts]
    return ()


def ending(ledger: Ledger) -> Entry | None:
    return next((entry for entry in reversed(ledger.entries) if isinstance(entry.said.command, End)), None)


def left_behind(ledger: Ledger) -> Facts:
    """The facts that set the next evening's table. The GM's removed characters are dropped."""
    cast = [character for character in ledger.table.cast.values() if not (character.removed and character.npc)]
    facts: list[Event] = []
    for character in cast:
        who = character.id
        facts.append(events.CharacterAdded(who, character.name, character.npc))
        facts += [
            events.StatSet(who, stat.name, stat.value, stat.tag)
            for stat in character.stats.values()
            if stat.maximum is None
        ]
        facts += [events.DamageMarked(who, character.damage)] if character.damage else []
        facts += [events.CharacterRemoved(who)] if character.removed else []
    rules = ledger.game.rules
    facts += [fact for mechanism in mechanisms_but(rules.own_ways) for fact in mechanism.carry(ledger.table, cast)]
    return (*facts, *rules.carry(ledger.table, cast))
