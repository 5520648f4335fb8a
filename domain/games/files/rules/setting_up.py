"""What a file game puts on a new table, and on a new sheet."""

from collections.abc import Sequence

from rollbook.domain.features.decks.rules import MakeDeck
from rollbook.domain.features.result_tables.rules import SetResultTable
from rollbook.domain.games.files.definition import Definition, GameDefined, NamedDeck
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import replace
from rollbook.domain.table.commands import Add, Newcomer, Setting
from rollbook.domain.table.decide import Deciding
from rollbook.domain.table.result_table import ResultTable
from rollbook.domain.table.rules import AnyRules, EntryFacts
from rollbook.domain.table.sheet import counter_in, health_stat
from rollbook.domain.table.state import AnyTable
from rollbook.domain.table.validity import check_shared


def putting(thing: NamedDeck | ResultTable, rules: AnyRules, table: AnyTable) -> list[Event]:
    """The facts that `deck` or `table` would give for it, or their refusal."""
    command = (
        MakeDeck(thing.name, thing.cards)
        if isinstance(thing, NamedDeck)
        else SetResultTable(thing.name, thing.rows, thing.dice)
    )
    return Deciding(rules, table).decide(command)


def opening(defined: GameDefined, facts: EntryFacts) -> list[Event]:
    game, rules, table = defined.game, facts.rules, facts.table
    check_shared(rules, Add((Newcomer(1, "anyone", settings=game.sheet),)))
    things: list[NamedDeck | ResultTable] = [deck for deck in game.decks if deck.name in defined.new_decks]
    things += [each for each in game.tables if each.name in defined.new_tables]
    return [defined, *(fact for thing in things for fact in putting(thing, rules, table))]


def with_default_sheet(game: Definition, table: AnyTable, settings: Sequence[Setting]) -> Sequence[Setting]:
    """One number for a counter of the default sheet keeps its maximum, if it fits. Health starts full."""
    sheet = {fold(setting.name): setting for setting in game.sheet}
    for setting in settings:
        key, value = fold(setting.name), setting.value
        counter = counter_in(sheet[key].value) if key in sheet and key != health_stat(table) else None
        if counter and isinstance(value, int):
            sheet[key] = replace(setting, value=f"{value}/{max(value, counter[1])}")
        else:
            sheet[key] = setting
    return tuple(sheet.values())
