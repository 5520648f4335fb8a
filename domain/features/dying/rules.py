"""A player at 0: their saves, damage while down, and damage that kills outright."""

from collections.abc import Sequence

from rollbook.domain.features.health.harm import Harmed
from rollbook.domain.features.health.rules import absorbed_by
from rollbook.domain.features.tags.rules import SetTag
from rollbook.domain.features.tags.state import TAGS, TagCleared, TagSet
from rollbook.domain.kernel.event import Detail, Event, Personal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import Value
from rollbook.domain.resolution.twenties import D20
from rollbook.domain.table.commands import Heal
from rollbook.domain.table.events import DamageMarked, GotUp
from rollbook.domain.table.order import Turn
from rollbook.domain.table.owed import RollOwed, RollSettled, let_off, owe
from rollbook.domain.table.rules import OFF, EntryFacts, FeatureRules, HouseRule
from rollbook.domain.table.sheet import health_counter
from rollbook.domain.table.state import AnyTable, Character, FeatureState

DEATH_SAVE = "save d20 vs 10"
ENOUGH = 3
STABLE, DEAD = "stable", "dead"


class Saves(Value):
    successes: int = 0
    failures: int = 0


SAVES = FeatureState("death_saves", Saves())


class SavesCounted(Personal):
    topic = "death-saves.counted/1"
    since = 3
    successes: int = 0
    failures: int = 0

    def noticed(self) -> tuple[Detail, ...]:
        return (Detail("death_saves", f"{self.successes}/{self.failures}"),)


def _is_dying(facts: EntryFacts, table: AnyTable, who: int) -> bool:
    character = table.character(who)
    return facts.rules.fights.on(table).is_dying(table, character) and DEAD not in TAGS.of(character)


def _count(facts: EntryFacts, who: int, successes: int = 0, failures: int = 0) -> None:
    before = SAVES.of(facts.table.cast[who])
    now = SavesCounted(who, before.successes + successes, min(ENOUGH, before.failures + failures))
    facts.apply([now])
    if ENOUGH in (now.successes, now.failures):
        facts.play(SetTag((who,), DEAD if now.failures == ENOUGH else STABLE))


def _clear(facts: EntryFacts, who: int, *tags: str) -> None:
    for key, tag in TAGS.of(facts.table.cast[who]).items():
        if key in tags:
            facts.state(TagCleared(who, tag.name))


def _start_afresh(facts: EntryFacts, who: int) -> None:
    let_off(facts, who, ("death",))
    if SAVES.of(facts.table.cast[who]) != Saves():
        facts.apply([SavesCounted(who)])


def _turn_begun(facts: EntryFacts, before: AnyTable, begun: Turn) -> None:
    for who in facts.rules.in_turn_of(facts.table, begun.who) if facts.rules.fights.death_saves else ():
        if _is_dying(facts, facts.table, who) and STABLE not in TAGS.of(facts.table.cast[who]):
            owe(facts, RollOwed(who, "death", steps=DEATH_SAVE))


def _saved(facts: EntryFacts, before: AnyTable, fact: RollSettled) -> None:
    """A 20 gives 1 hit point, and a 1 counts twice."""
    if fact.cause != "death" or fact.outcome is None:
        return
    if fact.outcome == "failure":
        _count(facts, fact.who, failures=2 if fact.face == 1 else 1)
    elif fact.face == D20:
        facts.play(Heal((fact.who,), 1))
    else:
        _count(facts, fact.who, successes=1)


def _hurt(facts: EntryFacts, before: AnyTable, fact: DamageMarked) -> None:
    """What is left over at 0 kills if it reaches the maximum. At 0, any is a failure, and a critical's is two."""
    if not (
        _is_dying(facts, facts.table, fact.who) and (counter := health_counter(before, was := before.cast[fact.who]))
    ):
        return
    _, left, maximum = counter
    beyond = fact.amount - absorbed_by(before, was, fact.amount) - left
    if beyond > 0 and beyond >= maximum:
        facts.play(SetTag((fact.who,), DEAD))
    elif beyond > 0 and was.down:
        _clear(facts, fact.who, STABLE)
        _count(facts, fact.who, failures=2 if isinstance(fact, Harmed) and fact.critical else 1)


def _tagged(facts: EntryFacts, before: AnyTable, fact: TagSet) -> None:
    if fold(fact.name) in (STABLE, DEAD) and facts.rules.fights.on(before).death_saves:
        _start_afresh(facts, fact.who)
        if fold(fact.name) == DEAD:
            _clear(facts, fact.who, STABLE)
            let_off(facts, fact.who, ("turn", "ends"))


def _got_up(facts: EntryFacts, before: AnyTable, fact: GotUp) -> None:
    if facts.rules.fights.on(before).death_saves:
        _start_afresh(facts, fact.who)
        _clear(facts, fact.who, STABLE, DEAD)


def _apply(table: AnyTable, fact: SavesCounted) -> AnyTable:
    return table.with_character(SAVES.on(table.cast[fact.who], Saves(fact.successes, fact.failures)))


def _carry(table: AnyTable, cast: Sequence[Character]) -> list[Event]:
    counts = {each.id: SAVES.of(each) for each in cast}
    return [SavesCounted(who, each.successes, each.failures) for who, each in counts.items() if each != Saves()]


RULES = FeatureRules(
    evolve={SavesCounted: _apply},
    follow={Turn: _turn_begun, RollSettled: _saved, DamageMarked: _hurt, TagSet: _tagged, GotUp: _got_up},
    carry=_carry,
    house={"death": HouseRule(None, ("saves", OFF), since=3)},
)
