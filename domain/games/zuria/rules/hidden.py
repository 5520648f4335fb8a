"""The wounds of someone whose sheet is hidden. Players see the damage, and who is dying, but no box or penalty."""

from collections.abc import Iterable

from rollbook.domain.event import Event
from rollbook.domain.games.zuria.events import BlowTaken, BoxesCleared, DyingSet, MarksSet, WoundsKept
from rollbook.domain.games.zuria.rules.evolve import dying_alone, first_marked
from rollbook.domain.games.zuria.rules.wounds import DYING
from rollbook.domain.games.zuria.state import Sheet, ZuriaTable
from rollbook.domain.table.events import DamageHealed
from rollbook.domain.table.mechanisms.hidden import is_behind_the_screen
from rollbook.domain.value import replace


def with_wounds_hidden(table: ZuriaTable, facts: Iterable[Event], *, healed: int = 0) -> list[Event]:
    """`healed` is the amount that was given, which tells nothing of how many boxes there were to clear."""
    found: list[Event] = []
    for fact in facts:
        if isinstance(fact, BlowTaken | BoxesCleared | MarksSet) and is_behind_the_screen(table, table.cast[fact.who]):
            found += _split(table, fact, healed)
        else:
            found.append(fact)
    return found


def _split(table: ZuriaTable, fact: BlowTaken | BoxesCleared | MarksSet, healed: int) -> list[Event]:
    who, sheet, dying = fact.who, table.game.sheet(fact.who), bool(fact.marks[DYING])
    kept = WoundsKept(who, fact.marks, first_marked(sheet, fact.marks, table.entry))
    if isinstance(fact, BlowTaken):
        return [replace(fact, boxes=0, marks=dying_alone(dying)), replace(kept, boxes=fact.boxes)]
    now = DyingSet(who, dying, isinstance(fact, MarksSet) and fact.fallen)
    seen: list[Event] = [DamageHealed(who, healed)] if isinstance(fact, BoxesCleared) else []
    return [*seen, *([now] if now != DyingSet(who, bool(sheet.marks[DYING]), sheet.fallen) else []), kept]


def carried(fact: MarksSet) -> list[Event]:
    seen = [DyingSet(fact.who, True, fact.fallen)] if fact.marks[DYING] else []
    return [*seen, WoundsKept(fact.who, fact.marks, first_marked(Sheet(), fact.marks, 1))]
