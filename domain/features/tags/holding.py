"""A condition that someone holds, and what makes them lose it."""

from rollbook.domain.chance.chance import Chance
from rollbook.domain.features.tags.state import TAGS, Tag, TagCleared, tags_where
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.table.commands import Command
from rollbook.domain.table.events import CameToNothing, DamageMarked
from rollbook.domain.table.owed import RollOwed, RollSettled, owe
from rollbook.domain.table.rules import EntryFacts
from rollbook.domain.table.state import AnyTable
from rollbook.domain.table.versions import ACTIONS_SINCE

LEAST_TO_HOLD = 10


class Release(Command, tag="release"):
    who: int

    @property
    def since(self) -> int:
        return ACTIONS_SINCE


def held_by(table: AnyTable, holder: int) -> list[tuple[int, Tag]]:
    return tags_where(table, lambda tag: tag.held_by == holder)


def let_go(facts: EntryFacts, holder: int, but: str = "") -> None:
    for who, tag in held_by(facts.table, holder):
        if fold(tag.name) != fold(but):
            facts.state(TagCleared(who, tag.name))


def release(facts: EntryFacts, command: Release, chance: Chance) -> None:
    holder = facts.table.sheet(command.who)
    if held_by(facts.table, holder.id):
        let_go(facts, holder.id)
    elif facts.table.again:
        facts.apply([CameToNothing()])
    else:
        raise Refusal(tr("{name} holds nothing.", name=holder.name))


def after_damage(facts: EntryFacts, before: AnyTable, fact: DamageMarked) -> None:
    """The save is against half the damage, or 10 if that is more."""
    if fact.fells:
        let_go(facts, fact.who)
    elif fact.amount and (stat := facts.rules.fights.hold) and (held := held_by(facts.table, fact.who)):
        target = max(LEAST_TO_HOLD, fact.amount // 2)
        owe(facts, RollOwed(fact.who, "hold", held[0][1].name, f"save {stat} vs {target}"))


def after_save(facts: EntryFacts, before: AnyTable, fact: RollSettled) -> None:
    if fact.cause == "hold" and fact.outcome == "failure":
        let_go(facts, fact.who)
    elif (
        fact.cause == "ends"
        and fact.outcome in ("success", "partial")
        and fold(fact.tag) in TAGS.of(facts.table.cast[fact.who])
    ):
        facts.state(TagCleared(fact.who, fact.tag))
