"""Damage and healing, rolled or given, and the house rule that takes them from a counter."""

import re

from rollbook.domain.chance.chance import Chance
from rollbook.domain.features.counters.rules import CounterSet, apply_counter, set_counter
from rollbook.domain.kernel.event import Detail, Personal, Whom
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.printable import check_printable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import replace
from rollbook.domain.resolution.pipeline import resolve
from rollbook.domain.resolution.rolls import plain_dice
from rollbook.domain.table.commands import Damage, Heal, NewerCommand, Setting
from rollbook.domain.table.events import (
    AmountDealt,
    CharacterSeated,
    DamageHealed,
    DamageMarked,
    RuleSet,
    StatSet,
    StatUnset,
)
from rollbook.domain.table.names import LONGEST_NAME, RESERVED, spells_a_stat
from rollbook.domain.table.results import last_result
from rollbook.domain.table.rules import OFF, AnyRules, EntryFacts, FeatureRules, HouseRule
from rollbook.domain.table.sheet import counter_in, counter_of, health_stat
from rollbook.domain.table.state import GM, AnyTable, Character
from rollbook.domain.table.validity import check_numbers, check_targets, not_negative
from rollbook.domain.table.versions import TRUE_HEALING_SINCE


class RolledAmount(NewerCommand):
    who: tuple[int, ...]
    expression: str
    by: int = GM


class RollDamage(RolledAmount, tag="roll-damage"):
    @property
    def verb(self) -> str:
        return "damage"


class RollHealing(RolledAmount, tag="roll-healing"):
    @property
    def verb(self) -> str:
        return "heal"


class HealthChanged(CounterSet, kw_only=True):
    """Where damage or healing left the counter."""

    topic = "health.changed/1"


class WentDown(Personal):
    topic = "health.went-down/1"
    since = 2

    def noticed(self) -> tuple[Detail, ...]:
        return (Detail("down", Whom([self.who])),)


class GotUp(Personal):
    topic = "health.got-up/1"
    since = 2


class DamageSeen(Personal):
    """The running total that players have of a hidden sheet. It starts again when its health is set by hand."""

    topic = "health.damage-seen/1"
    since = 3
    total: int

    @property
    def is_well_formed(self) -> bool:
        return self.total >= 0


def healing(table: AnyTable, who: int, amount: int) -> DamageHealed:
    """What is really healed. Where a hidden sheet has the health, the whole amount is stated, and tells nothing."""
    character, key = table.sheet(who), health_stat(table)
    if key is None:
        return DamageHealed(who, min(amount, character.damage))
    if table.rules_version < TRUE_HEALING_SINCE or character.hidden:
        return DamageHealed(who, amount)
    counter = counter_of(character, key)
    return DamageHealed(who, min(amount, counter[2] - counter[1] if counter else character.damage))


def check_sheet_named(expression: str, by: int) -> None:
    if by == GM and "@" in expression and (found := re.search(r"@\w+", re.sub(r"\[[^\[\]]*\]", "", expression))):
        raise Refusal(tr("{stat} needs a sheet. Say whose, by adding: by WHO", stat=short(found[0])))


def _check_rule(value: int | str) -> None:
    is_stat = isinstance(value, str) and value == fold(value) and spells_a_stat(value) and len(value) <= LONGEST_NAME
    if not is_stat or value in ("on", "yes", "no", "true", "false", *RESERVED):
        raise Refusal(tr("health takes the stat that damage comes off, or off, as in: rule health=hp"))


def _check_fits_the_game(rules: AnyRules, key: str | None) -> None:
    if key in rules.settings:
        raise Refusal(tr("{stat} has its own use in this game. Choose another stat, as in: rule health=hp", stat=key))
    if key and (stored := rules.stats.get(key, key)) != key:
        raise Refusal(
            tr("In this game, {stat} is written {stored}. Type: rule health={stored}", stat=key, stored=stored)
        )


def _given(facts: EntryFacts, command: Damage | Heal, chance: Chance) -> None:
    if command.by != GM:
        facts.state(AmountDealt(facts.table.sheet(command.by).id))
    for who in command.who:
        amount = not_negative(command.amount)
        is_damage = isinstance(command, Damage)
        facts.state(DamageMarked(facts.table.sheet(who).id, amount) if is_damage else healing(facts.table, who, amount))


def _roll(facts: EntryFacts, command: RolledAmount, chance: Chance) -> None:
    table = facts.table
    check_targets(command.who)
    check_printable(command.expression)
    check_sheet_named(command.expression, command.by)
    targets = [table.sheet(who).id for who in command.who]
    rolled = resolve(plain_dice(table, table.present(command.by), command.expression, facts.rules.stats), chance)
    result = last_result(rolled)
    amount = max(0, result.side.total or 0) if result else 0
    check_numbers(amount)
    facts.apply(rolled)
    for who in targets:
        facts.state(DamageMarked(who, amount) if isinstance(command, RollDamage) else healing(table, who, amount))


def _fill_in(facts: EntryFacts, character: Character, setting: Setting) -> bool:
    """Health that is first given as one number is full."""
    if fold(setting.name) != health_stat(facts.table) or counter_in(setting.value):
        return False
    if isinstance(setting.value, str):
        raise Refusal(tr("{stat} is health here, so it takes a number: {stat}=12, or {stat}=9/12.", stat=setting.name))
    if counter_of(character, setting.name):
        return False
    set_counter(facts, character, setting, setting.value, setting.value)
    return True


def _after_damage(facts: EntryFacts, before: AnyTable, fact: DamageMarked | DamageHealed) -> None:
    key, character = health_stat(facts.table), before.cast[fact.who]
    if key and character.hidden and key in character.stats and not counter_of(character, key):
        _take_up(facts, fact.who, character.damage)  # It came from an evening that did not have this rule.
    if key and (counter := counter_of(facts.table.cast[fact.who], key)):
        name, value, maximum = counter
        value += fact.amount if isinstance(fact, DamageHealed) else -fact.amount
        facts.state(HealthChanged(fact.who, name, max(0, min(value, maximum)), maximum=maximum))


def _after_change(facts: EntryFacts, before: AnyTable, fact: StatSet | StatUnset) -> None:
    if fold(fact.name) != health_stat(facts.table):
        return
    character = facts.table.cast[fact.who]
    is_stale = character.hidden and character.damage and not isinstance(fact, HealthChanged)
    if is_stale and facts.table.rules_version >= TRUE_HEALING_SINCE and counter_of(before.cast[fact.who], fact.name):
        facts.state(DamageSeen(fact.who, 0))
    if isinstance(fact, StatUnset | CounterSet):
        _mark_down(facts, fact.who, down=isinstance(fact, CounterSet) and fact.value == 0)
    elif not counter_of(before.cast[fact.who], fact.name):
        _take_up(facts, fact.who, 0)


def _after_rule(facts: EntryFacts, before: AnyTable, fact: RuleSet) -> None:
    if fact.name != "health":
        return
    _check_fits_the_game(facts.rules, health_stat(facts.table))
    counted = health_stat(before) is not None
    for character in before.cast.values():
        _take_up(facts, character.id, 0 if counted else character.damage)


def _after_seating(facts: EntryFacts, before: AnyTable, fact: CharacterSeated) -> None:
    """An evening may start under another rule than the one before ended with.

    A hidden sheet is left as it is, since players must be able to check entry 1 without it.
    """
    key, character = health_stat(facts.table), facts.table.cast[fact.who]
    if key and character.hidden:
        return
    if key or character.down:
        _take_up(facts, fact.who, 0 if key is None or counter_of(character, key) else character.damage)


def _take_up(facts: EntryFacts, who: int, damage: int) -> None:
    """Bring a sheet under the rule as it stands. Damage that a counter already lacks is not taken twice."""
    key = health_stat(facts.table)
    _check_fits_the_game(facts.rules, key)
    stat = facts.table.cast[who].stats.get(key) if key else None
    if stat is None or isinstance(stat.value, str):
        _mark_down(facts, who, down=False)
        return
    maximum = max(0, stat.value) if stat.maximum is None else stat.maximum
    value = max(0, min(stat.value, maximum - damage))
    if (value, maximum) != (stat.value, stat.maximum):
        facts.state(CounterSet(who, stat.name, value, maximum=maximum))
    _mark_down(facts, who, down=value == 0)


def _mark_down(facts: EntryFacts, who: int, *, down: bool) -> None:
    if facts.table.cast[who].down != down:
        facts.state(WentDown(who) if down else GotUp(who))


def _apply_down(table: AnyTable, event: WentDown | GotUp) -> AnyTable:
    return table.with_character(replace(table.cast[event.who], down=isinstance(event, WentDown)))


RULES = FeatureRules(
    decide={Damage: _given, Heal: _given, RollDamage: _roll, RollHealing: _roll},
    evolve={
        HealthChanged: apply_counter,
        WentDown: _apply_down,
        GotUp: _apply_down,
        DamageSeen: lambda table, fact: table.with_character(replace(table.cast[fact.who], damage=fact.total)),
    },
    follow={
        DamageMarked: _after_damage,
        DamageHealed: _after_damage,
        StatSet: _after_change,
        StatUnset: _after_change,
        RuleSet: _after_rule,
        CharacterSeated: _after_seating,
    },
    fill_in=_fill_in,
    carry=lambda table, cast: [WentDown(character.id) for character in cast if character.down],
    house={"health": HouseRule(None, ("hp", OFF), check=_check_rule, since=2)},
)
