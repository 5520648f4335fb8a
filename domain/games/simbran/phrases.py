"""Simbran's facts and sheets, in words."""

from collections.abc import Collection, Mapping, Sequence

from rollbook.domain.event import Event
from rollbook.domain.games.protocol import Meter, View
from rollbook.domain.games.simbran.commands import Ability, Check, Improve, SetTable
from rollbook.domain.games.simbran.events import (
    CheckResolved,
    ImprovementEarned,
    ImprovementsLapsed,
    ImprovementUsed,
    TableSet,
)
from rollbook.domain.games.simbran.lists import FUMBLE_KINDS, GENERAL
from rollbook.domain.games.simbran.state import SimbranTable
from rollbook.domain.messages import counted
from rollbook.domain.spelling import fold, nearly_spells
from rollbook.domain.table.commands import Command
from rollbook.domain.table.results import Names
from rollbook.domain.table.state import GM, Character
from rollbook.domain.value import Value

RULES = {
    "talent": "An owned talent needs no roll.",
    "fumble": "A first die in the fumble range fails, whatever the total.",
    "unowned": "With an unowned ability, a first die under 96 fails, whatever the modifiers.",
    "table": "The total is read from the ability's own table, else from the general one.",
    "unjudged": "With no target and no table, the total stands until the GM gives a ruling.",
}


def tell(event: Event, names: Names) -> str | None:
    match event:
        case CheckResolved():
            notes = ["a talent" * (event.rule == "talent"), event.fumble_kind, event.result]
            return ": ".join(filter(None, notes)) or None
        case ImprovementEarned(who, ability):
            return f"{names[who]} earns an improvement roll in {ability.name}"
        case ImprovementUsed(who):
            return f"{names[who]} uses an improvement roll"
        case ImprovementsLapsed():
            return "unused improvement rolls lapse"
        case TableSet(name, rows):
            return f"table {name} has {counted(len(rows), 'row')}"
    return None


def warnings(table: SimbranTable, command: Command, events: Sequence[Event]) -> list[str]:
    match command:
        case Improve(who, ability) if not any(isinstance(event, ImprovementUsed) for event in events):
            return [f"{table.character(who).name} had earned no improvement roll in {ability.name}."]
        case Check(side, Ability(name), unowned=True):
            owned = table.character(side.who).stats
            if close := _slip_for(name, owned):
                return [f"{name} was rolled as unowned, though the sheet has {owned[close].name}."]
        case SetTable(name):
            known = {GENERAL, *FUMBLE_KINDS, *(key for each in table.cast.values() for key in each.stats)}
            if close := _slip_for(name, sorted(known)):
                return [f"This table serves only an ability called {name}. Did you mean {close}?"]
    return []


def _slip_for(word: str, known: Collection[str]) -> str | None:
    if fold(word) in known:
        return None
    return next((name for name in known if name.startswith(fold(word))), None) or nearly_spells(word, known)


class RowFields(Value, rename={"start": "from"}):
    start: int
    result: str
    success: bool | None


class TableFields(Value):
    tables: Mapping[str, tuple[RowFields, ...]]


class SheetFields(Value):
    improvements: Mapping[str, int]


def view(table: SimbranTable, character: Character) -> View:
    if character.id == GM:
        tables = table.game.tables.values()
        fields = {
            each.name: tuple(RowFields(row.start, row.result, row.success) for row in each.rows) for each in tables
        }
        return View(TableFields(fields), [Meter("tables", text=", ".join(fields))] if fields else [])
    earned: dict[str, int] = {}
    for ability, count in table.game.earned.get(character.id, {}).items():
        earned[ability.name] = earned.get(ability.name, 0) + count
    text = ", ".join(name + f" x{count}" * (count > 1) for name, count in earned.items())
    return View(SheetFields(earned), [Meter("may improve", text=text)] * bool(text), text and f"improve {text}")
