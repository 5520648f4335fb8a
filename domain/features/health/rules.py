"""Damage and healing, rolled or given, and the house rule that takes them from a counter."""

import re
from collections.abc import Sequence
from typing import cast

from rollbook.domain.chance.chance import Chance
from rollbook.domain.features.counters.rules import CounterSet, apply_counter, set_counter
from rollbook.domain.features.health.damage_rolls import CRITICALS, DamageRoll, damage_roll
from rollbook.domain.features.health.harm import Harmed, harm
from rollbook.domain.kernel.event import OnSheet, Personal
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.printable import check_printable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import replace
from rollbook.domain.resolution.pipeline import resolve
from rollbook.domain.resolution.rolls import DiceRoll, plain_dice
from rollbook.domain.table.commands import Damage, Heal, NewerCommand, Setting
from rollbook.domain.table.effects import turned_off
from rollbook.domain.table.events import (
    AmountDealt,
    CharacterSeated,
    DamageHealed,
    DamageMarked,
    GotUp,
    RuleSet,
    StatSet,
    StatUnset,
    WentDown,
)
from rollbook.domain.table.names import LONGEST_NAME, RESERVED, spells_a_stat
from rollbook.domain.table.results import Resolved
from rollbook.domain.table.rules import OFF, AnyRules, EntryFacts, FeatureRules, HouseRule
from rollbook.domain.table.sheet import counter_in, counter_of, health_stat
from rollbook.domain.table.state import GM, AnyTable, Character
from rollbook.domain.table.validity import check_numbers, check_targets, not_negative
from rollbook.domain.table.versions import ACTIONS_SINCE, TRUE_HEALING_SINCE

TEMP = "temp"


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


class DamageSeen(Personal):
    """The running total that players have of a hidden sheet. It starts again when its health is set by hand."""

    topic = "health.damage-seen/1"
    since = 3
    total: int

    @property
    def is_well_formed(self) -> bool:
        return self.total >= 0


class Absorbed(OnSheet):
    """Temporary health took this much of the damage."""

    topic = "health.absorbed/1"
    since = 3
    amount: int
    left: int


def absorbed_by(table: AnyTable, character: Character, damage: int) -> int:
    has_temp = table.rules_version >= ACTIONS_SINCE and health_stat(table) not in (None, TEMP)
    return max(0, min(damage, character.number(TEMP))) if has_temp else 0


def healing(table: AnyTable, who: int, amount: int) -> DamageHealed:
    """What is really healed. Where a hidden sheet has the health, the whole amount is stated, and tells nothing."""
    character, key = table.sheet(who), health_stat(table)
    if condition := turned_off(character, "healing"):
        if table.again:
            return DamageHealed(who, 0)
        raise Refusal(
            tr("{name} is {tag}, and cannot be healed. First: untag {name} {tag}", name=character.name, tag=condition)
        )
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
        if isinstance(command, Damage):
            harm(facts, who, {"": amount}, command.by)
        elif _is_helped(facts.table, who, command.who):
            facts.state(healing(facts.table, who, amount))


def _is_helped(table: AnyTable, who: int, among: Sequence[int]) -> bool:
    """Of several, the dead are passed over."""
    return len(among) == 1 or not turned_off(table.sheet(who), "healing")


def _roll(facts: EntryFacts, command: RolledAmount, chance: Chance) -> None:
    table = facts.table
    check_targets(command.who)
    check_printable(command.expression)
    check_sheet_named(command.expression, command.by)
    targets = [table.sheet(who).id for who in command.who]
    dice = rolled_dice(facts.rules, table, command)
    facts.apply(rolled := resolve(dice, chance))
    tally = cast(Resolved, rolled[-1]).side
    check_numbers(amount := max(0, tally.total or 0))
    for who in targets:
        if isinstance(dice, DamageRoll):
            harm(facts, who, dice.amounts(tally), command.by)
        elif _is_helped(table, who, targets):
            facts.state(healing(table, who, amount))


def rolled_dice(rules: AnyRules, table: AnyTable, command: RolledAmount) -> DiceRoll:
    by = table.present(command.by)
    dice = plain_dice(table, by, command.expression, rules.stats)
    return damage_roll(dice, effects=by.effects) if isinstance(command, RollDamage) else dice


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
        if isinstance(fact, DamageHealed):
            value += fact.amount
        else:
            if absorbed := absorbed_by(before, character, fact.amount):
                facts.apply([Absorbed(fact.who, absorbed, character.number(TEMP) - absorbed)])
            value -= fact.amount - absorbed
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


def _apply_absorbed(table: AnyTable, fact: Absorbed) -> AnyTable:
    character = table.cast[fact.who]
    temp = replace(character.stats[TEMP], value=fact.left, entry=table.entry)
    return table.with_character(replace(character, stats={**character.stats, TEMP: temp}))


def _apply_harmed(table: AnyTable, fact: Harmed) -> AnyTable:
    return table.with_character(replace(table.cast[fact.who], damage=table.cast[fact.who].damage + fact.amount))


RULES = FeatureRules(
    decide={Damage: _given, Heal: _given, RollDamage: _roll, RollHealing: _roll},
    evolve={
        HealthChanged: apply_counter,
        Harmed: _apply_harmed,
        Absorbed: _apply_absorbed,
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
    house={
        "health": HouseRule(None, ("hp", OFF), check=_check_rule, since=2),
        "crits": HouseRule(None, CRITICALS, since=3),
    },
)
