"""The sheets after every entry of a page, kept as what each entry changes."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from rollbook.domain.kernel.event import Personal
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.log.entry import Entry
from rollbook.domain.log.events import Bookkeeping
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.protocol.wording import Meter
from rollbook.domain.table.results import Resolved
from rollbook.domain.table.state import GM, AnyTable
from rollbook.domain.views.history import moments
from rollbook.domain.views.sheets import Sheet, sheet
from rollbook.infrastructure.present.html.rendering import sheet_html
from rollbook.infrastructure.progress import tracked

_PLAYERS, _NPCS, _THE_TABLE = range(3)
_JOINT = re.compile(r"(?<=\n)|(?<=, )|(?<=</span>)")
"""Where a sheet is cut into pieces: after each row, each item of a list, and each dial or card."""
_FEW = 8
_REMEMBERED = 2048
Seat = tuple[int, int]
"""Where a sheet is shown: its group, and the character's id."""


Pieces = tuple[int, ...]
"""A sheet's markup, as places in a timeline's `pieces`."""
Splice = tuple[int, ...]
"""Where to cut, how many pieces to take out, and those to put in."""


class Timeline(Value):
    steps: list[list[tuple[int, int, list[Splice]]]]
    """For each entry, each seat whose sheet changes, and how. The last splice in a sheet comes first."""
    pieces: list[str]
    """Each is kept once, however often it recurs."""


def timeline(ledgers: Sequence[Ledger]) -> Timeline:
    places: dict[str, int] = {}

    @lru_cache(_REMEMBERED)
    def pieces(title: str, meters: tuple[Meter, ...], has_turn: bool) -> Pieces:
        html = str(sheet_html(Sheet(GM, title, meters, has_turn)))
        return tuple([places.setdefault(piece, len(places)) for piece in _JOINT.split(html)])

    shown: dict[Seat, Pieces] = {}
    steps = []
    for ledger in ledgers:
        before: AnyTable | None = None
        for entry, table in tracked(moments(ledger), tr("setting the tables")):
            people = _affected(ledger.game, entry, before, table) if before else None
            cast = map(table.character, [*table.cast, GM] if people is None else sorted(people))
            turn = ledger.game.rules.whose_turn(table) if people != set() else None
            now: dict[Seat, Pieces] = dict.fromkeys(shown, ()) if people is None else {}
            drawn = [sheet(ledger.game, table, each, turn) for each in cast if each.name]
            now |= {_seat(each): pieces(each.title, each.meters, each.has_turn) for each in drawn}
            steps.append(
                [(*seat, _splices(shown.get(seat, ()), new)) for seat, new in now.items() if new != shown.get(seat)]
            )
            shown |= now
            before = table
    return Timeline(steps, list(places))


def _splices(old: Pieces, new: Pieces) -> list[Splice]:
    start = _alike(old, new)
    end = _alike(old[start:][::-1], new[start:][::-1])
    old, new = old[start : len(old) - end], new[start : len(new) - end]
    if min(len(old), len(new)) <= _FEW:
        return [(start, len(old), *new)]
    return [
        (start + cut, cut_end - cut, *new[put:put_end])
        for change, cut, cut_end, put, put_end in reversed(SequenceMatcher(None, old, new).get_opcodes())
        if change != "equal"
    ]


def _alike(old: Pieces, new: Pieces) -> int:
    """How many pieces both begin with."""
    return next(
        (at for at, (was, now) in enumerate(zip(old, new, strict=False)) if was != now), min(len(old), len(new))
    )


def _affected(game: AnyGame, entry: Entry, before: AnyTable, table: AnyTable) -> set[int] | None:
    """Whose sheets an entry may have changed. None is anyone's."""
    if table == replace(before, entry=table.entry):
        return set()
    if table.rules != before.rules:
        return None
    people = {GM, *(who for each in (before, table) if (who := game.rules.whose_turn(each)) is not None)}
    people.update(who for wording in game.wordings for who in wording.touched(before, table))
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
    if any(each.npc != before.cast[each.id].npc or not each.name for each in changed):
        return None
    return {GM, *(each.id for each in changed)}


def _seat(drawn: Sheet) -> Seat:
    if drawn.who == GM:
        return _THE_TABLE, GM
    return _NPCS if drawn.npc else _PLAYERS, drawn.who
