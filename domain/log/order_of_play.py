"""The lines of play in the order that they were played, and the table along them.

Each has a *slot*, which holds the facts now in force for it and the table after them. A correction marks slots void
or gives them new facts, and the table is evolved again from the first slot that it touched, when someone next asks
for it, until it comes out as it was before.
"""

from bisect import bisect_left
from collections.abc import Iterator
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import astuple

from rollbook.domain.kernel.value import replace
from rollbook.domain.log import versions
from rollbook.domain.log.entry import Entry, Facts
from rollbook.domain.table.evolve import evolve
from rollbook.domain.table.rules import AnyRules
from rollbook.domain.table.state import AnyTable

_KEY = attrgetter("key")


class Slot(Struct, gc=False):
    entry: Entry
    key: tuple[int, ...]
    """Its place in the order of play, which `--on` and `--after` make differ from the order of entries."""
    facts: Facts
    table: AnyTable
    amendments: tuple[Entry, ...] = ()
    changed_by: tuple[int, ...] = ()


def is_same_table(one: AnyTable, other: AnyTable) -> bool:
    """Equal, and with everything in the same order, so that all that follows from one follows from the other."""
    return one == other and all(
        mine is theirs or repr(mine) == repr(theirs) for mine, theirs in zip(astuple(one), astuple(other), strict=True)
    )


class OrderOfPlay:
    """What a ledger is built on. Only the ledger fills and alters its slots."""

    def __init__(self, rules: AnyRules, blank: AnyTable) -> None:
        self._rules, self._blank = rules, blank
        self._slots: list[Slot] = []
        self._slot_of: dict[int, Slot] = {}
        self._voided: dict[int, int] = {}
        """Each entry not in force, with the undo that voided it or the re-roll that took its place."""
        self._applied = 0
        """How many slots, from the first, hold the right table."""
        self._intact = range(0)
        """Later slots, each of whose tables still follows from the one before. If one is right, so are the rest."""

    @property
    def table(self) -> AnyTable:
        slots = self._slots
        return slots[-1].table if self._applied == len(slots) else self.table_before(len(slots))

    @property
    def play_count(self) -> int:
        return len(self._slots)

    def is_play(self, number: int) -> bool:
        """Whether an entry has a place in the order of play."""
        return number in self._slot_of

    def position(self, number: int) -> int:
        return self._position(self._slot_of[number].key)

    def played_at(self, position: int) -> Entry:
        return self._slots[position].entry

    def plays(self, start: int = 0) -> Iterator[Entry]:
        """The entries from a position on, voided ones too."""
        return (self._slots[at].entry for at in range(start, len(self._slots)))

    def table_before(self, position: int) -> AnyTable:
        while self._applied < position:
            if self._intact:
                self._apply_next()
            else:
                self._apply_up_to(position)
        return self._slots[position - 1].table if position else self._blank

    def _apply_up_to(self, position: int) -> None:
        """For slots with no earlier tables to come out the same as."""
        rules, voided = self._rules, self._voided
        table = self._slots[self._applied - 1].table if self._applied else self._blank
        for slot in self._slots[self._applied : position]:
            if (number := slot.entry.number) not in voided:
                table = evolve(rules, replace(table, entry=number), slot.facts)
            slot.table = table
            self._applied += 1

    def _apply_next(self) -> None:
        index = self._applied
        slot, table = self._slots[index], self._slots[index - 1].table if index else self._blank
        if slot.entry.number not in self._voided:
            table = evolve(self._rules, replace(table, entry=slot.entry.number), slot.facts)
        if index in self._intact:
            if is_same_table(table, slot.table):
                self._applied, self._intact = self._intact.stop, range(0)
                return
            self._intact = self._intact[1:]
        slot.table, self._applied = table, index + 1

    def table_for(self, number: int) -> AnyTable:
        """The table that an entry was played on."""
        return self.table_before(self.position(number))

    @property
    def voided(self) -> list[int]:
        return sorted(self._voided)

    def is_voided(self, number: int) -> bool:
        return number in self._voided

    def voided_by(self, number: int) -> int | None:
        return self._voided.get(number)

    def _place_last_after(self, after: int) -> None:
        slot = self._slots.pop()
        key = self._slot_of[after].key
        is_nested = self._blank.rules_version >= versions.NESTED_PLACES_SINCE
        slot.key = (*key, -slot.entry.number) if is_nested else (key[0], slot.entry.number)
        self._slots.insert(position := self._position(slot.key), slot)
        self._applied, self._intact = min(self._applied, position), range(0)

    def _position(self, key: tuple[int, ...]) -> int:
        return bisect_left(self._slots, key, key=_KEY)

    def _touch(self, slot: Slot | None) -> None:
        if slot is None or not (self._applied or self._intact):
            return
        position = self._position(slot.key)
        if self._intact:
            self._intact = range(max(position, self._intact.start), self._intact.stop)
        else:
            self._intact = range(position, self._applied)
        self._applied = min(self._applied, position)
