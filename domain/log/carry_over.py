"""What one evening of a campaign leaves for the next."""

from itertools import compress
from operator import not_

from rollbook.domain.event import Event, OnSheet
from rollbook.domain.log.commands import End
from rollbook.domain.log.entry import Entry, Facts
from rollbook.domain.log.events import CarriedOver, KeysBegun, SeatTaken
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.seating import seated
from rollbook.domain.table import events
from rollbook.domain.table.mechanisms.every import mechanisms_but
from rollbook.domain.table.mechanisms.hidden import SheetHidden, SheetSealed


def carried_in(first: Entry) -> Facts:
    """What is written on hidden sheets comes last in the entry, and is not counted, since players see less of it."""
    for at, fact in enumerate(first.facts, 1):
        if isinstance(fact, CarriedOver):
            counted = first.facts[at : at + fact.facts]
            return counted + split_hidden((*counted, *first.facts[at + fact.facts :]))[1]
    return ()


def split_hidden(facts: Facts) -> tuple[Facts, Facts]:
    """The facts that players may see, and those that are written on the sheets that these hide."""
    hidden = {fact.who for fact in facts if isinstance(fact, SheetHidden)}
    is_hidden = [isinstance(fact, OnSheet) and fact.who in hidden for fact in facts]
    return tuple(compress(facts, map(not_, is_hidden))), tuple(compress(facts, is_hidden))


def is_carried_over(left: Facts, carried: Facts) -> bool:
    """Whether an evening began as the one before ended, as far as this copy can see the sheets of both."""
    unseen = {fact.who for fact in (*left, *carried) if isinstance(fact, SheetSealed)}

    def compared(facts: Facts) -> list[Event]:
        seen = [
            each
            for each in facts
            if not isinstance(each, SheetHidden | KeysBegun) and not (isinstance(each, OnSheet) and each.who in unseen)
        ]
        return sorted(seen, key=lambda fact: fact.who if isinstance(fact, OnSheet) else -1)

    return compared(left) == compared(carried)


def ending(ledger: Ledger) -> Entry | None:
    return next((entry for entry in reversed(ledger.entries) if isinstance(entry.said.command, End)), None)


def left_behind(ledger: Ledger) -> Facts:
    """The facts that set the next evening's table. The GM's removed characters are dropped."""
    cast = [character for character in ledger.table.cast.values() if not (character.removed and character.npc)]
    facts: list[Event] = []
    for character in cast:
        who = character.id
        facts.append(events.CharacterAdded(who, "" if character.unseen else character.name, character.npc))
        facts += [
            events.StatSet(who, stat.name, stat.value, stat.tag)
            for stat in character.stats.values()
            if stat.maximum is None
        ]
        facts += [events.DamageMarked(who, character.damage)] if character.damage else []
        facts += [events.CharacterRemoved(who)] if character.removed else []
    rules = ledger.game.rules
    facts += [fact for mechanism in mechanisms_but(rules.own_ways) for fact in mechanism.carry(ledger.table, cast)]
    return (*facts, *rules.carry(ledger.table, cast), *(SeatTaken(seat.who, seat.holder) for seat in seated(ledger)))
