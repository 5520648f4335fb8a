"""A session's entries, with its corrections resolved.

Entries only ever arrive, in order. Each line of play also has a *slot*, which holds the facts now in
force for it and the table after them. A correction marks slots void or gives them new facts, and the
table is folded again from the first slot that it touched, when someone next asks for it.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from operator import attrgetter

from msgspec import Struct

from rollbook.domain.chance.faces import Address, Drawn, SeedName
from rollbook.domain.chance.generated import FIRST_MIX, stir
from rollbook.domain.event import Event
from rollbook.domain.games.protocol import AnyGame
from rollbook.domain.games.registry import PACKAGES, game_named
from rollbook.domain.log.commands import Concealed, Cut, Dispute, End, Redo, Reveal, Start, Undo
from rollbook.domain.log.entry import Amend, Entry, Facts, Seal, Secrecy, Statement
from rollbook.domain.log.events import (
    Bookkeeping,
    CutMade,
    DisputeOpened,
    EntryAmended,
    EntryPlaced,
    EntryRestored,
    EntryVoided,
    RulingGiven,
    SealOpened,
)
from rollbook.domain.refusal import NewerFormat, Refusal
from rollbook.domain.table.events import CharacterAdded
from rollbook.domain.table.evolve import evolve
from rollbook.domain.table.house_rules import default_rules
from rollbook.domain.table.results import Resolved
from rollbook.domain.table.state import GM, THE_GM, AnyTable, Character, Table
from rollbook.domain.value import replace

GM_LANE = 0
NOT_UNDOABLE = frozenset({Start, Cut, Reveal, Dispute, End, Undo, Redo})
_WITHOUT_SLOT = frozenset({Cut, Reveal, Dispute, Undo, Redo, Amend})
_KEY = attrgetter("key")


class Slot(Struct, gc=False):
    entry: Entry
    key: tuple[int, int]
    """Its place in the order of play, which `--on` makes differ from the order of entries."""
    facts: Facts
    table: AnyTable
    amendments: tuple[Entry, ...] = ()
    past: tuple[tuple[int, Facts], ...] = ()
    """Each correction that changed its facts, with the facts that it replaced."""


def blank_table(start: Start) -> AnyTable:
    if start.system not in PACKAGES or start.rules_version > game_named(start.system).rules.version:
        raise NewerFormat(f"This session was played under newer rules ({start.system}). Upgrade Rollbook to open it.")
    game = game_named(start.system)
    defaults = default_rules(game)
    return Table(game.rules.blank, defaults, {}, start.rules_version)


class Ledger:
    def __init__(self, first: Entry) -> None:
        if not isinstance(first.said.command, Start):
            raise Refusal("Entry 1 does not start a session.")
        self.start: Start = first.said.command
        self.blank = blank_table(self.start)
        self.game: AnyGame = game_named(self.start.system)
        self.entries: list[Entry] = []
        self.slots: list[Slot] = []
        self.slot_of: dict[int, Slot] = {}
        self.voided: dict[int, int] = {}
        """Each entry not in force, with the undo that voided it."""
        self.undos: list[Entry] = []
        """Those that `redo` can still reverse."""
        self.about: dict[int, list[int]] = defaultdict(list)
        """The later chips, Jokers, disputes and rulings that have borne on each entry."""
        self.unrevealed: dict[int, list[tuple[int, Seal]]] = {}
        """Each entry still secret, with its seals and the entries that hold them."""
        self.mix = FIRST_MIX
        self._counters: dict[tuple[SeedName, int], int] = {}
        self._lanes: dict[int, int] = {}
        self._first_names = {GM: THE_GM.name}
        self._folded = 0
        self.absorb(first)

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> "Ledger":
        rest = iter(entries)
        ledger = cls(next(rest))
        for entry in rest:
            ledger.absorb(entry)
        return ledger

    @property
    def last(self) -> int:
        return len(self.entries)

    @property
    def table(self) -> AnyTable:
        return self.table_before(len(self.slots))

    @property
    def names(self) -> dict[int, str]:
        """Everyone the log has ever named, by their latest name."""
        return self._first_names | {who: character.name for who, character in self.table.cast.items()}

    @property
    def next_id(self) -> int:
        return max(self._first_names) + 1

    def entry(self, number: int) -> Entry:
        if not 1 <= number <= self.last:
            raise Refusal(f"There is no entry {number}. The log runs from 1 to {self.last}.")
        return self.entries[number - 1]

    def until(self, number: int) -> "Ledger":
        """The ledger as it stood just after an entry."""
        return self if self.entry(number).number == self.last else Ledger.of(self.entries[:number])

    def position(self, key: tuple[int, int]) -> int:
        return bisect_left(self.slots, key, key=_KEY)

    def table_before(self, position: int) -> AnyTable:
        slots, folded = self.slots, min(self._folded, position)
        table = slots[folded - 1].table if folded else self.blank
        for index in range(folded, position):
            slot = slots[index]
            if slot.entry.number not in self.voided:
                table = evolve(self.game, replace(table, entry=slot.entry.number), slot.facts)
            slot.table = table
        self._folded = max(self._folded, position)
        return table

    def amendments(self, slot: Slot) -> list[Entry]:
        return [amendment for amendment in slot.amendments if amendment.number not in self.voided]

    def said(self, slot: Slot) -> Statement:
        """The line as it now stands."""
        return restated_line(slot.entry, self.amendments(slot))

    def secrecy(self, number: int) -> Secrecy | None:
        """How an entry is still kept from the players, if it is."""
        return self.unrevealed[number][0][1].secrecy if number in self.unrevealed else None

    def address(self, seed: SeedName, who: Character) -> Address:
        """Where this character's next faces come from. Counters never go back, whatever is undone."""
        lane = self._lanes[who.id] if seed == "table" and who.is_player else GM_LANE
        return Address(seed, lane, self._counters.get((seed, lane), 0))

    def absorb(self, entry: Entry) -> None:
        self.entries.append(entry)
        number, command = entry.number, entry.said.command
        kind = type(command)
        if kind not in _WITHOUT_SLOT:
            self.slots.append(slot := Slot(entry, (number, 0), entry.facts, self.blank))
            self.slot_of[number] = slot
        if kind is Undo:
            self.undos.append(entry)
        elif kind is Redo:
            del self.undos[-1:]
        elif self.undos and kind not in NOT_UNDOABLE:
            self.undos.clear()
        for fact in entry.facts:
            if isinstance(fact, Drawn):
                if address := fact.address:
                    self._counters[address.seed, address.lane] = address.counter + 1
            elif isinstance(fact, Bookkeeping):
                self._keep_books(entry, fact)
            else:
                self._index(number, fact)
        for part in entry.restated:
            self._restate(self.slot_of[part.entry], part.facts, number)
        if entry.seal or entry.restated:
            for subject, seal in entry.seals:
                self.unrevealed.setdefault(subject, []).append((number, seal))
            if isinstance(command, Concealed) and command.generated:
                self._counters["screen", GM_LANE] = self.address("screen", THE_GM).counter + 1

    def _index(self, number: int, fact: Event) -> None:
        if isinstance(fact, Resolved):
            if fact.roll != number and number not in self.about[fact.roll]:
                self.about[fact.roll].append(number)
        elif isinstance(fact, CharacterAdded):
            self._first_names[fact.who] = fact.name
            if not fact.npc:
                self._lanes.setdefault(fact.who, len(self._lanes) + 1)

    def _restate(self, slot: Slot, facts: Facts, by: int) -> None:
        if facts != slot.facts:
            slot.past += ((by, slot.facts),)
            slot.facts = facts
            self._touch(slot)
            for fact in facts:
                self._index(slot.entry.number, fact)

    def _keep_books(self, entry: Entry, fact: Bookkeeping) -> None:
        match fact:
            case EntryVoided(number):
                self.voided[number] = entry.number
                self._touch(self.slot_of.get(number))
            case EntryRestored(number):
                del self.voided[number]
                self._touch(self.slot_of.get(number))
            case EntryAmended(number):
                self.slot_of[number].amendments += (entry,)
            case EntryPlaced(after):
                slot = self.slots.pop()
                slot.key = (self.slot_of[after].key[0], entry.number)
                self.slots.insert(self.position(slot.key), slot)
                self._touch(slot)
            case CutMade(_, word):
                self.mix = stir(self.mix, word)
            case DisputeOpened(number) | RulingGiven(number):
                self.about[number].append(entry.number)
            case SealOpened(number):
                self.unrevealed.pop(number, None)

    def _touch(self, slot: Slot | None) -> None:
        if slot:
            self._folded = min(self._folded, self.position(slot.key))


def restated_line(entry: Entry, amendments: list[Entry]) -> Statement:
    latest = amendments[-1].said.command if amendments else None
    return latest.said if isinstance(latest, Amend) else entry.said
