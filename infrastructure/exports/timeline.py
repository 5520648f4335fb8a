"""The sheets after every entry of a page, kept as what each entry changes."""

from collections.abc import Sequence

from rollbook.domain.event import Personal
from rollbook.domain.games.protocol import AnyGame
from rollbook.domain.log.entry import Entry
from rollbook.domain.log.events import Bookkeeping
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.messages import tr
from rollbook.domain.table.results import Resolved
from rollbook.domain.table.state import GM, AnyTable, Character
from rollbook.domain.value import Value, replace
from rollbook.domain.views.history import moments
from rollbook.domain.views.sheets import Sheet, sheet, whose_turn
from rollbook.infrastructure.html.rendering import sheet_html
from rollbook.infrastructure.progress import tracked

_PLAYERS, _NPCS, _THE_TABLE = range(3)
Seat = tuple[int, int]
"""Where a sheet is shown: its group, and the character's id."""


class Timeline(Value):
    steps: list[list[tuple[int, int, int | None]]]
    """For each entry, each seat whose sheet changes, with the new one's place in `sheets`, or None if it goes."""
    sheets: list[str]
    """Each is rendered once, however often it recurs."""


def timeline(ledgers: Sequence[Ledger]) -> Timeline:
    places: dict[Sheet, int] = {}
    shown: dict[Seat, int] = {}
    steps = []
    for ledger in ledgers:
        before: AnyTable | None = None
        for entry, table in tracked(moments(ledger), tr("setting the tables")):
            people = _affected(ledger.game, entry, before, table) if before else None
            cast = map(table.character, [*table.cast, GM] if people is None else sorted(people))
            turn = whose_turn(ledger.game, table) if people != set() else None
            now = {_seat(each): places.setdefault(sheet(ledger.game, table, each, turn), len(places)) for each in cast}
            step: list[tuple[int, int, int | None]] = [(*seat, at) for seat, at in now.items() if shown.get(seat) != at]
            if people is None:
                step += [(*seat, None) for seat in shown if seat not in now]
                shown.clear()
            shown |= now
            steps.append(step)
            before = table
    return Timeline(steps, [str(sheet_html(each)) for each in places])


def _affected(game: AnyGame, entry: Entry, before: AnyTable, table: AnyTable) -> set[int] | None:
    """Whose sheets an entry may have changed. None is anyone's."""
    if table == replace(before, entry=table.entry):
        return set()
    if table.rules != before.rules:
        return None
    people = {GM, *(who for each in (before, table) if (who := whose_turn(game, each)) is not None)}
    if table.decks != before.decks:
        people.update(who for each in (before, table) for pile in each.decks.values() for who in pile.hands)
    for fact in entry.facts:
        if isinstance(fact, Personal):
            people.add(fact.who)
        elif isinstance(fact, Resolved):
            people.update(tally.who for tally in fact.tallies)
        elif isinstance(fact, Bookkeeping) or table.game is not before.game:
            corrected = _corrected(before, table)
            return None if corrected is None else corrected | people & table.cast.keys()
    return people


def _corrected(before: AnyTable, table: AnyTable) -> set[int] | None:
    """Those whose own state differs, if the game's does not and nobody has come, gone or changed sides."""
    if table.game != before.game or table.cast.keys() != before.cast.keys():
        return None
    changed = [each for each in table.cast.values() if each != before.cast[each.id]]
    if any(each.npc != before.cast[each.id].npc for each in changed):
        return None
    return {GM, *(each.id for each in changed)}


def _seat(character: Character) -> Seat:
    if character.id == GM:
        return _THE_TABLE, GM
    return _NPCS if character.npc else _PLAYERS, character.id
