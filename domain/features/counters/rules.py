"""Counters: stats with a maximum, which are spent and filled again."""

from collections.abc import Sequence

from rollbook.domain.chance.chance import Chance
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.printable import check_printable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, suggestion
from rollbook.domain.kernel.value import replace
from rollbook.domain.table.commands import Adjust, Adjustment, NewerCommand, Setting, Step
from rollbook.domain.table.effects import turned_off
from rollbook.domain.table.events import StatSet
from rollbook.domain.table.names import check_stat_name
from rollbook.domain.table.rules import EntryFacts, FeatureRules, check_newer_rules
from rollbook.domain.table.sheet import counter_in, counter_of
from rollbook.domain.table.state import AnyTable, Character, Stat
from rollbook.domain.table.validity import check_numbers, check_targets
from rollbook.domain.table.versions import ACTIONS_SINCE


class Spend(NewerCommand, tag="spend"):
    who: int
    counter: str
    amount: int = 1


class Rest(NewerCommand, tag="rest"):
    who: tuple[int, ...]
    counters: tuple[str, ...]


class CounterSet(StatSet, kw_only=True):
    topic = "counter.set/1"
    since = 2
    maximum: int

    @property
    def is_well_formed(self) -> bool:
        return isinstance(self.value, int) and 0 <= self.value <= self.maximum

    @property
    def as_typed(self) -> str:
        return f"{self.name}={self.value}/{self.maximum}"


def set_counter(facts: EntryFacts, character: Character, setting: Setting, value: int, maximum: int) -> None:
    name = setting.name
    check_newer_rules(facts.table)
    check_numbers(value, maximum)
    if setting.tag:
        raise Refusal(
            tr("{stat} is a counter, which takes no tag. Leave out :{tag}.", stat=name, tag=short(setting.tag))
        )
    if min(value, maximum) < 0:
        raise Refusal(tr("{stat} is a counter, and cannot be below 0. To empty it, type {stat}=0.", stat=name))
    if value > maximum:
        raise Refusal(
            tr(
                "{name}'s {stat} cannot be above its maximum, {maximum}. "
                "Type {stat}={maximum}/{maximum} to fill it, or {stat}={value}/{value} to raise the maximum.",
                name=character.name,
                stat=name,
                value=value,
                maximum=maximum,
            )
        )
    facts.state(CounterSet(character.id, name, value, maximum=maximum))


def _fill_in(facts: EntryFacts, character: Character, setting: Setting) -> bool:
    """One number changes a counter's value, and keeps its maximum."""
    if isinstance(setting.value, int):
        counter = counter_of(character, setting.name)
        numbers = (setting.value, counter[2]) if counter else None
    else:
        numbers = counter_in(setting.value)
    if numbers:
        set_counter(facts, character, setting, *numbers)
    return numbers is not None


def _spend(facts: EntryFacts, command: Spend, chance: Chance) -> None:
    character = facts.table.sheet(command.who)
    _check_counters([command.counter])
    check_numbers(command.amount)
    if command.amount < 1:
        raise Refusal(tr("Spend 1 or more. To give some back, type: set WHO COUNTER+=N"))
    counter = counter_of(character, command.counter)
    if counter is None:
        _spend_a_number(facts, character, command)
        return
    name, value, maximum = counter
    if command.amount > value:
        raise Refusal(
            tr(
                "{name} has {stat} {value}/{maximum}, not enough to spend {amount}. To fill it: rest {name} {stat}",
                name=character.name,
                stat=name,
                value=value,
                maximum=maximum,
                amount=command.amount,
            )
        )
    facts.state(CounterSet(character.id, name, value - command.amount, maximum=maximum))


def _spend_a_number(facts: EntryFacts, character: Character, command: Spend) -> None:
    stat = character.stats.get(fold(command.counter))
    if stat is None or isinstance(stat.value, str) or facts.table.rules_version < ACTIONS_SINCE:
        raise _no_counter(character, command.counter)
    if command.amount > stat.value:
        raise Refusal(
            tr(
                "{name} has {stat} {value}, not enough to spend {amount}.",
                name=character.name,
                stat=stat.name,
                value=stat.value,
                amount=command.amount,
            )
        )
    facts.play(Adjust((Adjustment(character.id, (Step(stat.name, -command.amount),)),)))


def _rest(facts: EntryFacts, command: Rest, chance: Chance) -> None:
    """Whoever lacks one of the counters, or is dead, is passed over, so that one line rests a mixed party."""
    check_targets(command.who)
    _check_counters(command.counters)
    cast = [facts.table.sheet(who) for who in command.who]
    for word in command.counters:
        if not any(counter_of(character, word) for character in cast):
            if len(cast) == 1:
                raise _no_counter(cast[0], word)
            raise Refusal(tr("None of them has a counter called {stat}. Make one with: set WHO {stat}=3/4", stat=word))
    for character in [each for each in cast if len(cast) == 1 or not turned_off(each, "healing")]:
        for name, _, maximum in filter(None, [counter_of(character, word) for word in command.counters]):
            facts.state(CounterSet(character.id, name, maximum, maximum=maximum))


def _check_counters(names: Sequence[str]) -> None:
    if not names:
        raise Refusal(tr("That needs at least one counter."))
    check_printable(*names)
    for at, name in enumerate(names):
        check_stat_name(name, [fold(each) for each in names[:at]])


def _no_counter(character: Character, word: str) -> Refusal:
    if stat := character.stats.get(fold(word)):
        return Refusal(
            tr(
                "{name}'s {stat} has no maximum, so it is not a counter. Give it one: set {name} {stat}=N/MAXIMUM",
                name=character.name,
                stat=stat.name,
            )
        )
    hint = suggestion(word, [stat.name for stat in character.stats.values() if stat.maximum is not None])
    hint = hint or tr("Make one with: set {name} {stat}=3/4", name=character.name, stat=word)
    return Refusal(tr("{name} has no counter called {stat}. {hint}", name=character.name, stat=word, hint=hint))


def _keep_maximum(facts: EntryFacts, before: AnyTable, fact: StatSet) -> None:
    """Where a game's own rule improves a stat that is a counter, its maximum moves with it."""
    if isinstance(fact, CounterSet) or isinstance(fact.value, str):
        return
    if counter := counter_of(before.cast[fact.who], fact.name):
        name, value, maximum = counter
        facts.state(CounterSet(fact.who, name, max(0, fact.value), maximum=max(0, maximum + fact.value - value)))


def apply_counter(table: AnyTable, event: CounterSet) -> AnyTable:
    character = table.cast[event.who]
    stat = Stat(event.name, event.value, entry=table.entry, maximum=event.maximum)
    return table.with_character(replace(character, stats={**character.stats, fold(event.name): stat}))


def _carry(table: AnyTable, cast: Sequence[Character]) -> list[Event]:
    return [
        CounterSet(character.id, stat.name, stat.value, maximum=stat.maximum)
        for character in cast
        for stat in character.stats.values()
        if stat.maximum is not None
    ]


RULES = FeatureRules(
    decide={Spend: _spend, Rest: _rest},
    evolve={CounterSet: apply_counter},
    follow={StatSet: _keep_maximum},
    for_seats=(Spend,),
    cost=Spend,
    fill_in=_fill_in,
    carry=_carry,
)
