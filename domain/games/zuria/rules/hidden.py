"""The wounds of someone whose sheet is hidden. Players see the damage, and who is dying, but no box or penalty."""

from collections.abc import Iterable

from rollbook.domain.features.health.rules import DamageSeen
from rollbook.domain.games.zuria.events import BlowTaken, BoxesCleared, DyingSet, MarksSet, Revived, WoundsKept
from rollbook.domain.games.zuria.rules.evolve import dying_alone, first_marked
from rollbook.domain.games.zuria.rules.wounds import DYING
from rollbook.domain.games.zuria.state import ZuriaTable
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.value import replace
from rollbook.domain.table.events import DamageHealed
from rollbook.domain.table.hidden import is_wholly_hidden


def with_wounds_hidden(table: ZuriaTable, facts: Iterable[Event], *, healed: int = 0) -> list[Event]:
    """`healed` is the amount that was given, which tells nothing of how many boxes there were to clear."""
    found: list[Event] = []
    for fact in facts:
        if isinstance(fact, BlowTaken | BoxesCleared | MarksSet) and is_wholly_hidden(table, table.cast[fact.who]):
            found += _split(table, fact, healed)
        elif isinstance(fact, Revived) and is_wholly_hidden(table, table.cast[fact.who]):
            found += [fact, DamageSeen(fact.who, 0)]
        else:
            found.append(fact)
    return found


def _split(table: ZuriaTable, fact: BlowTaken | BoxesCleared | MarksSet, healed: int) -> list[Event]:
    who, sheet, dying = fact.who, table.game.sheet(fact.who), bool(fact.marks[DYING])
    kept = WoundsKept(who, fact.marks, first_marked(sheet, fact.marks, table.entry))
    if isinstance(fact, BlowTaken):
        total = DamageSeen(who, table.cast[who].damage + fact.amount)
        return [replace(fact, boxes=0, marks=dying_alone(dying)), total, replace(kept, boxes=fact.boxes)]
    now = DyingSet(who, dying, isinstance(fact, MarksSet) and fact.fallen)
    seen = DamageHealed(who, healed) if isinstance(fact, BoxesCleared) else DamageSeen(who, 0)
    return [seen, *([now] if now != DyingSet(who, bool(sheet.marks[DYING]), sheet.fallen) else []), kept]
