"""Abilities and their improvement, the blessed and lucky ranges, and the GM's tables."""

from collections.abc import Sequence

from rollbook.domain.chance.chance import Chance
from rollbook.domain.commands import Setting
from rollbook.domain.dice.rules import roll_expression
from rollbook.domain.events import Event, SessionEnded, StatSet
from rollbook.domain.names import LARGEST_NUMBER, fold
from rollbook.domain.refusal import Refusal
from rollbook.domain.results import last_result
from rollbook.domain.simbran import model
from rollbook.domain.simbran.model import Ability, Lore, SimbranTable
from rollbook.domain.table import Character, Stat
from rollbook.domain.value import replace

LIMITS = {"opens": range(51, 101), "fumbles": range(36)}
"""Wide enough for any blessing, and never overlapping, even on an unowned ability."""


def fill_in(table: SimbranTable, character: Character, setting: Setting) -> list[Event] | None:
    if limits := LIMITS.get(setting.name):
        if setting.value not in limits:
            raise Refusal(f"{setting.name} is a face from {limits[0]} to {limits[-1]}.")
        return None
    before = character.stats.get(fold(setting.name))
    return [StatSet(character.id, setting.name, setting.value, setting.tag or (before.tag if before else ""))]


def earned_in(table: SimbranTable, who: int, name: str) -> Ability | None:
    return next((ability for ability in table.game.earned.get(who, ()) if fold(ability.name) == fold(name)), None)


def improve(table: SimbranTable, command: model.Improve, chance: Chance) -> list[Event]:
    character, named = table.sheet(command.who), command.ability
    earned = earned_in(table, character.id, named.name)
    stat = character.stats.get(fold(named.name)) or Stat(named.name, 0, earned.characteristic if earned else "")
    if isinstance(stat.value, str) or fold(stat.name) in model.RANGES:
        raise Refusal(f"{stat.name} is not an ability with a number, so it cannot be improved.")
    facts = roll_expression(table.entry, character, command.expression, None, {}, chance)
    gain = last_result(facts)
    value = stat.value + ((gain.side.total or 0) if gain else 0)
    if abs(value) > LARGEST_NUMBER:
        raise Refusal(f"An ability stays within {LARGEST_NUMBER:,}.")
    facts += [model.ImprovementUsed(character.id, earned)] if earned else []
    return [*facts, StatSet(character.id, stat.name, value, named.characteristic or stat.tag)]


def set_table(command: model.SetTable) -> list[Event]:
    starts = [row.start for row in command.rows]
    if not starts or len(set(starts)) < len(starts):
        raise Refusal("A table needs rows that each start from a different number.")
    return [model.TableSet(command.name, tuple(sorted(command.rows, key=lambda row: row.start)))]


def follow(table: SimbranTable, event: Event) -> list[Event]:
    return [model.ImprovementsLapsed()] if isinstance(event, SessionEnded) and any(table.game.earned.values()) else []


def carry(table: SimbranTable, cast: Sequence[Character]) -> list[Event]:
    return list(table.game.tables.values())


def evolve(lore: Lore, event: Event, entry: int) -> Lore:
    match event:
        case model.ImprovementEarned(who, ability):
            return _earned(lore, who, ability, 1)
        case model.ImprovementUsed(who, ability):
            return _earned(lore, who, ability, -1)
        case model.ImprovementsLapsed():
            return replace(lore, earned={})
        case model.TableSet(name):
            return replace(lore, tables={**lore.tables, fold(name): event})
    return lore


def _earned(lore: Lore, who: int, ability: Ability, more: int) -> Lore:
    counts = dict(lore.earned.get(who, {}))
    counts[ability] = counts.get(ability, 0) + more
    return replace(lore, earned={**lore.earned, who: {each: count for each, count in counts.items() if count}})
