"""What one evening of a campaign leaves for the next."""

from collections.abc import Collection
from itertools import compress
from operator import not_

from rollbook.domain.dice.doubts import plainly
from rollbook.domain.kernel.event import Event, OnSheet
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import replace
from rollbook.domain.log.commands import End
from rollbook.domain.log.entry import Entry, Facts
from rollbook.domain.log.events import CarriedOver, KeysBegun, SeatTaken
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.seats.seating import seated
from rollbook.domain.table import events
from rollbook.domain.table.hidden import NameSealed, SheetHidden, SheetSealed
from rollbook.domain.table.rules import AnyRules
from rollbook.domain.table.state import AnyTable


def carried_in(first: Entry) -> Facts:
    """What is written on hidden sheets comes last in the entry, and is not counted, since players see less of it."""
    for at, fact in enumerate(first.facts, 1):
        if isinstance(fact, CarriedOver):
            counted = first.facts[at : at + fact.facts]
            return counted + split_hidden((*counted, *first.facts[at + fact.facts :]))[1]
    return ()


def _as_if_hidden(facts: Facts, nameless: Collection[int]) -> Facts:
    """A sheet may have been revealed in the evening before, after it was carried over hidden."""
    names = [fact for fact in facts if isinstance(fact, NameSealed)]
    rest: list[Event] = []
    for fact in facts:
        if isinstance(fact, events.CharacterAdded) and fact.who in nameless and fact.name:
            names.append(NameSealed(fact.who, fact.name))
            rest.append(replace(fact, name=""))
        elif not isinstance(fact, NameSealed):
            rest += fact.carried_hidden()
    return (*names, *rest)


def split_hidden(facts: Facts) -> tuple[Facts, Facts]:
    """The facts that players may see, and those that are written on the sheets that these hide."""
    hidden = {fact.who for fact in facts if isinstance(fact, SheetHidden)}
    is_hidden = [isinstance(fact, OnSheet) and fact.who in hidden for fact in facts]
    return tuple(compress(facts, map(not_, is_hidden))), tuple(compress(facts, is_hidden))


def respelt(rules: AnyRules, facts: Facts) -> Facts:
    """With dice in their plain spelling, and stats under the names that these rules store. No meaning changes."""
    held = {(fact.who, fold(fact.name)) for fact in facts if isinstance(fact, events.SheetEntry)}

    def spelt(fact: Event) -> Event:
        match fact:
            case events.StatSet(who, name) if stored := rules.stats.get(fold(name)):
                if stored == fold(name) or (who, stored) not in held:
                    held.add((who, stored))
                    return replace(fact, name=stored)
        return fact.respelt()

    return tuple(map(spelt, facts))


def rules_left(ledger: Ledger) -> dict[str, int | str]:
    rules = ledger.table.rules
    return {name: plainly(str(value)) if name == "initiative" else value for name, value in rules.items()}


def is_carried_over(rules: AnyRules, left: Facts, carried: Facts) -> bool:
    """Whether an evening began as the one before ended, as far as this copy can see the sheets of both."""
    unseen = {fact.who for fact in (*left, *carried) if isinstance(fact, SheetSealed)}

    def compared(facts: Facts) -> list[Event]:
        seen = [
            each
            for each in respelt(rules, facts)
            if not isinstance(each, SheetHidden | KeysBegun) and not (isinstance(each, OnSheet) and each.who in unseen)
        ]
        return sorted(seen, key=lambda fact: fact.who if isinstance(fact, OnSheet) else -1)

    nameless = {fact.who for fact in (*left, *carried) if isinstance(fact, events.CharacterAdded) and not fact.name}
    return compared(_as_if_hidden(left, nameless)) == compared(_as_if_hidden(carried, nameless))


def ending(ledger: Ledger) -> Entry | None:
    return next((entry for entry in reversed(ledger.entries) if isinstance(entry.said.command, End)), None)


def seats_left(ledger: Ledger) -> Facts:
    return tuple(SeatTaken(seat.who, seat.holder) for seat in seated(ledger))


def fallen_on(rules: AnyRules, table: AnyTable) -> list[int]:
    """The GM's characters who are down, and so stay behind."""
    present = [each for each in table.cast.values() if each.npc and not each.removed]
    return [each.id for each in present if each.down or rules.has_fallen(table.game, each.id)]


def carried_over(first: Entry) -> set[int]:
    return {fact.who for fact in first.facts if isinstance(fact, events.CharacterAdded)}


def left_on(rules: AnyRules, table: AnyTable, but: Collection[int] = ()) -> Facts:
    """The facts that set the next evening's table. The GM's removed characters are dropped."""
    cast = [each for each in table.cast.values() if not (each.removed and each.npc) and each.id not in but]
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
    facts += [fact for feature in rules.features.in_use for fact in feature.carry(table, cast)]
    return (*facts, *rules.carry(table, cast))
