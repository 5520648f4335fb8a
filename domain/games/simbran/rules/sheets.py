"""Abilities and their improvement, the blessed and lucky ranges, and the GM's tables."""

from collections.abc import Sequence

from rollbook.domain.chance.chance import Chance
from rollbook.domain.features.result_tables.rules import spanning_dice
from rollbook.domain.games.simbran.commands import Ability, Improve, SetTable
from rollbook.domain.games.simbran.events import ImprovementsLapsed, ImprovementUsed, TableDiceSet, TableSet
from rollbook.domain.games.simbran.lists import TALENT
from rollbook.domain.games.simbran.rules.validity import check_characteristic
from rollbook.domain.games.simbran.state import SimbranState, SimbranTable
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.numbers import LARGEST_NUMBER
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.resolution.pipeline import resolve
from rollbook.domain.resolution.rolls import plain_dice
from rollbook.domain.table.commands import Setting
from rollbook.domain.table.events import SessionEnded, StatSet
from rollbook.domain.table.result_table import ResultRow, ResultTable
from rollbook.domain.table.results import last_result
from rollbook.domain.table.state import Character, Stat

LIMITS = {"opens": range(51, 101), "fumbles": range(36)}
"""Wide enough for any blessing, and never overlapping, even on an unowned ability."""


def fill_in(table: SimbranTable, character: Character, setting: Setting) -> list[Event]:
    if limits := LIMITS.get(setting.name):
        if setting.value not in limits:
            raise Refusal(
                tr("{stat} is a face from {least} to {most}.", stat=setting.name, least=limits[0], most=limits[-1])
            )
        return [StatSet(character.id, setting.name, setting.value, setting.tag)]
    if isinstance(setting.value, str) and setting.value != TALENT:
        raise Refusal(tr("{ability} takes a whole number, or the word talent.", ability=setting.name))
    check_characteristic(setting.tag)
    before = character.stats.get(fold(setting.name))
    return [StatSet(character.id, setting.name, setting.value, setting.tag or (before.tag if before else ""))]


def earned_in(table: SimbranTable, who: int, name: str) -> Ability | None:
    return next((ability for ability in table.game.earned.get(who, ()) if fold(ability.name) == fold(name)), None)


def improve(table: SimbranTable, command: Improve, chance: Chance) -> list[Event]:
    character, named = table.sheet(command.who), command.ability
    earned = earned_in(table, character.id, named.name)
    stat = character.stats.get(fold(named.name)) or Stat(named.name, 0, earned.characteristic if earned else "")
    if isinstance(stat.value, str):
        raise Refusal(tr("{ability} is not an ability with a number, so it cannot be improved.", ability=stat.name))
    facts = resolve(plain_dice(table, character, command.expression, {}), chance)
    gain = last_result(facts)
    value = stat.value + ((gain.side.total or 0) if gain else 0)
    if abs(value) > LARGEST_NUMBER:
        raise Refusal(tr("An ability stays within {limit:,}.", limit=LARGEST_NUMBER))
    facts += [ImprovementUsed(character.id, earned)] if earned else []
    return [*facts, StatSet(character.id, stat.name, value, named.characteristic or stat.tag)]


def set_table(command: SetTable) -> list[Event]:
    rows = TableSet(command.name, tuple(sorted(command.rows, key=lambda row: row.start)))
    return [rows, TableDiceSet(command.name, command.dice)] if command.dice else [rows]


def result_tables(state: SimbranState) -> dict[str, ResultTable]:
    """The tables that checks read, as `roll on` takes them."""
    return {
        key: ResultTable(
            each.name,
            tuple(ResultRow(row.start, row.result, row.success) for row in each.rows),
            state.dice[key].dice if key in state.dice else spanning_dice([row.start for row in each.rows]),
        )
        for key, each in state.tables.items()
    }


def follow(table: SimbranTable, event: Event) -> list[Event]:
    return [ImprovementsLapsed()] if isinstance(event, SessionEnded) and any(table.game.earned.values()) else []


def carry(table: SimbranTable, cast: Sequence[Character]) -> list[Event]:
    return [*table.game.tables.values(), *table.game.dice.values()]
