"""A session's entries, with its corrections resolved.

Entries only ever arrive, in order. The ledger gives each line of play a slot in the order of play, and keeps the
indexes that say what later became of an entry.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from msgspec import Struct

from rollbook.domain.chance.faces import Drawn
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.log import versions
from rollbook.domain.log.call_index import CallIndex
from rollbook.domain.log.commands import (
    Cut,
    Decline,
    Dispute,
    End,
    Propose,
    Redo,
    RenewChance,
    RenewKeys,
    Reveal,
    Ruling,
    Salted,
    SecretLine,
    Start,
    TakeSeat,
    Undo,
    Unseat,
)
from rollbook.domain.log.entry import Amend, Ask, Entry, Facts, Secrecy, Statement, is_spoiled
from rollbook.domain.log.events import (
    Bookkeeping,
    CallMade,
    ChanceRenewed,
    CutMade,
    DisputeOpened,
    EntryAmended,
    EntryPlaced,
    EntryRestored,
    EntryVoided,
    FacesAdded,
    RollRepeated,
    RulingGiven,
    SealOpened,
    Seating,
)
from rollbook.domain.log.hidden_index import HiddenIndex
from rollbook.domain.log.lanes import Lanes
from rollbook.domain.log.order_of_play import OrderOfPlay, Slot
from rollbook.domain.log.seat_index import Seats
from rollbook.domain.log.secret_index import SecretIndex
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.table.commands import Command
from rollbook.domain.table.events import CharacterAdded
from rollbook.domain.table.hidden import NameSealed, SheetHidden, SheetRevealed
from rollbook.domain.table.house_rules import default_rules
from rollbook.domain.table.results import OUTCOMES, Resolved
from rollbook.domain.table.rules import AnyRules
from rollbook.domain.table.state import GM, THE_GM, AnyTable, Table

_KEEPING = frozenset({Cut, Reveal, Dispute, Undo, Redo, TakeSeat, Unseat, RenewKeys, RenewChance})
_WITHOUT_SLOT = _KEEPING | {Amend}
NOT_UNDOABLE = _KEEPING | {Start, End}
ABOUT_THE_LOG = NOT_UNDOABLE | {Amend, Ruling, Ask, Propose, Decline}
"""Every other command is a line of play."""


class _Later(Struct, gc=False):
    """The numbers of the entries that have borne on one entry."""

    every: list[int] = []
    plays: list[int] = []
    rulings: list[int] = []
    overrulings: list[int] = []
    tied: list[int] = []
    top_ups: list[int] = []


_NOTHING_LATER = _Later()


def blank_table(rules: AnyRules, start: Start) -> AnyTable:
    return Table(rules.blank, default_rules(rules), {}, start.rules_version)


class Ledger(OrderOfPlay):
    def __init__(self, game: AnyGame, first: Entry) -> None:
        assert isinstance(first.said.command, Start)
        self.game = game
        self.start: Start = first.said.command
        super().__init__(game.rules, blank_table(game.rules, self.start))
        self._entries: list[Entry] = []
        self.last = 0
        """The number of the latest entry."""
        self._undos: list[Entry] = []
        """Those that `redo` can still reverse."""
        self._about: dict[int, _Later] = defaultdict(_Later)
        self.secrets = SecretIndex(self._entries)
        self.sheets = HiddenIndex()
        self.lanes = Lanes()
        self.seats = Seats()
        self._undone: dict[int, int] = {}
        self._repeats: dict[int, list[int]] = {}
        self.calls = CallIndex(self._undone.__contains__)
        self.proposals = CallIndex(self._undone.__contains__)
        self.renewals: list[int] = []
        """The entries at which the book was put back from a backup."""
        self._first_names = {GM: THE_GM.name}
        self.absorb(first)

    @classmethod
    def of(cls, game: AnyGame, entries: Iterable[Entry]) -> "Ledger":
        rest = iter(entries)
        ledger = cls(game, next(rest))
        for entry in rest:
            ledger.absorb(entry)
        return ledger

    # The entries, in the order recorded.

    @property
    def entries(self) -> Sequence[Entry]:
        return self._entries

    def entry(self, number: int) -> Entry:
        if not 1 <= number <= self.last:
            raise Refusal(
                tr("There is no entry {number}. The log runs from 1 to {last}.", number=number, last=self.last)
            )
        return self._entries[number - 1]

    def until(self, number: int) -> "Ledger":
        """The ledger as it stood just after an entry."""
        return self if self.entry(number).number == self.last else Ledger.of(self.game, self._entries[:number])

    @property
    def names(self) -> dict[int, str]:
        """Everyone the log has ever added, by their latest name."""
        names = self._latest_names()
        return names if all(names.values()) else {who: name or tr("someone unseen") for who, name in names.items()}

    @property
    def known_names(self) -> dict[int, str]:
        """Of those whose name this copy of the log has."""
        return {who: name for who, name in self._latest_names().items() if name}

    def _latest_names(self) -> dict[int, str]:
        return self._first_names | {who: character.name for who, character in self.table.cast.items()}

    @property
    def next_id(self) -> int:
        return max(self._first_names) + 1

    # What later became of an entry.

    def facts(self, number: int) -> Facts:
        """Its facts as they now stand."""
        slot = self._slot_of.get(number)
        return slot.facts if slot else self.entry(number).facts

    def said(self, number: int) -> Statement:
        """Its line as it now stands."""
        entry = self.entry(number)
        return restated_line(entry, self.amendments(number)) if self.all_amendments(number) else entry.said

    def amendments(self, number: int) -> list[Entry]:
        """Those in force."""
        return [amendment for amendment in self.all_amendments(number) if amendment.number not in self._voided]

    def all_amendments(self, number: int) -> Sequence[Entry]:
        slot = self._slot_of.get(number)
        return slot.amendments if slot else ()

    def changed_by(self, number: int) -> Sequence[int]:
        """Each correction that gave it other facts."""
        slot = self._slot_of.get(number)
        return slot.changed_by if slot else ()

    def about(self, number: int) -> Sequence[int]:
        """The later plays, disputes and rulings that have borne on it."""
        return self._about.get(number, _NOTHING_LATER).every

    def plays_on(self, number: int) -> Sequence[int]:
        return self._about.get(number, _NOTHING_LATER).plays

    def rulings_on(self, number: int) -> Sequence[int]:
        """In the order recorded, voided ones too."""
        return self._about.get(number, _NOTHING_LATER).rulings

    def overrulings_of(self, number: int) -> Sequence[int]:
        """Those of its rulings that give an outcome."""
        return self._about.get(number, _NOTHING_LATER).overrulings

    def tied_to(self, number: int) -> Sequence[int]:
        return self._about.get(self.first_try(number), _NOTHING_LATER).tied

    def is_undone(self, number: int) -> bool:
        """An entry that was only rolled again is void, but not undone."""
        return number in self._undone

    def repeats_of(self, number: int) -> Sequence[int]:
        """Its re-rolls, undone ones too."""
        return self._repeats.get(number, ())

    def repeated_at(self, number: int) -> int | None:
        return next((each for each in self.repeats_of(number) if each not in self._undone), None)

    def latest_try(self, number: int) -> int:
        while later := self.repeated_at(number):
            number = later
        return number

    def first_try(self, number: int) -> int:
        while 0 < number <= self.last and (repeat := self._entries[number - 1].said.repeat):
            number = repeat.entry
        return number

    def top_ups(self, number: int) -> Sequence[int]:
        """The corrections of other entries that drew faces for it. No undo takes those back."""
        return self._about.get(number, _NOTHING_LATER).top_ups

    @property
    def subjects(self) -> list[int]:
        """Every entry that a later one is about."""
        return list(self._about)

    @property
    def redoable(self) -> Entry | None:
        """The undo that `redo` would reverse."""
        return self._undos[-1] if self._undos else None

    # Secrets.

    @property
    def keeps_private(self) -> bool:
        """Whether what is private in a line is sealed. Older rules publish it, unless the seed may be known."""
        return self.start.rules_version >= versions.PRIVATE_LINES_SINCE or bool(self.renewals)

    def secrecy(self, number: int) -> Secrecy | None:
        """How an entry is still kept from the players, if it is."""
        seals = self.secrets.seals(number)
        return seals[0][1].secrecy if seals else None

    # Taking in the next entry.

    def absorb(self, entry: Entry) -> None:
        self._entries.append(entry)
        self.last += 1
        number, said = entry.number, entry.said
        kind = type(command := said.command)
        if kind not in _WITHOUT_SLOT or (kind is Reveal and any(type(fact) is SheetRevealed for fact in entry.facts)):
            self._slots.append(
                slot := Slot(entry, (number, 0), entry.own_facts if said.draw else entry.facts, self._blank)
            )
            self._slot_of[number] = slot
        if kind is Undo:
            self._undos.append(entry)
        elif kind is Redo:
            del self._undos[-1:]
        elif self._undos and kind not in NOT_UNDOABLE:
            self._undos.clear()
        fact: Any  # Its role says what it is.
        for fact in entry.facts:
            if (role := _role_of(fact.__class__)) is Drawn:
                if address := fact.address:
                    self.lanes.use(address)
            elif role is Bookkeeping:
                self._keep_books(entry, fact)
            elif role and not (role is Resolved and fact.roll == number):
                self._index(number, fact)
        if said.tie:
            self._about[self.first_try(said.tie.entry)].tied.append(number)
        if said.request:
            self.seats.note_request(number, said.actor, said.request)
        if said.call and not is_spoiled(entry):
            self.calls.add_answer(said.call, number)
        if kind is Propose:
            self.proposals.add(number)
        elif said.proposal:
            self.proposals.add_answer(said.proposal, number)
        for part in entry.restated:
            self._restate(self._slot_of[part.entry], part.facts, number)
        if entry.seal or entry.restated:
            for subject, seal in entry.seals:
                (self.sheets if seal.sheets else self.secrets).add(subject, number, seal)
            if entry.seal and not entry.seal.sheets and kind in (Undo, Redo):
                self.secrets.add_undo(entry)
            if _drew_unseen(command):
                self.lanes.use(self.lanes.address("screen", THE_GM))

    def _index(self, number: int, fact: Event) -> None:
        if isinstance(fact, Resolved):
            if fact.roll != number and number not in (later := self._about[fact.roll]).plays:
                later.every.append(number)
                later.plays.append(number)
        elif type(fact) is CharacterAdded:
            self._first_names[fact.who] = fact.name
            if not fact.npc:
                self.lanes.add_player(fact.who)
        elif type(fact) is NameSealed:
            self._first_names[fact.who] = fact.name
        elif type(fact) is CallMade:
            self.calls.add(number)
        else:
            self.sheets.note(number, fact)

    def _restate(self, slot: Slot, facts: Facts, by: int) -> None:
        if facts != slot.facts:
            slot.changed_by += (by,)
            slot.facts = facts
            self._touch(slot)
            for fact in facts:
                self._index(slot.entry.number, fact)

    def _review(self, number: int) -> None:
        """Whether an entry is in force, and so whether the roll that it repeats is."""
        said = self.entry(number).said
        for each in (number, *([said.repeat.entry] if said.repeat else [])):
            if by := self._undone.get(each) or self.repeated_at(each):
                self._voided[each] = by
            else:
                self._voided.pop(each, None)
            self._touch(self._slot_of.get(each))
        self.calls.review(said.call or number)
        self.proposals.review(said.proposal or number)

    def _keep_books(self, entry: Entry, fact: Bookkeeping) -> None:
        match fact:
            case EntryVoided(number):
                self._undone[number] = entry.number
                self._review(number)
            case EntryRestored(number):
                del self._undone[number]
                self._review(number)
            case RollRepeated(number):
                self._repeats.setdefault(number, []).append(entry.number)
                self._review(number)
            case Seating():
                command = entry.said.command
                self.seats.note(entry.number, fact, command.salt if isinstance(command, Salted) else "")
            case EntryAmended(number):
                self._slot_of[number].amendments += (entry,)
            case EntryPlaced(after):
                self._place_last_after(after)
            case CutMade(_, word):
                self.lanes.cut(word)
            case ChanceRenewed(word):
                self.lanes.cut(word)
                self.renewals.append(entry.number)
            case DisputeOpened(number):
                self._about[number].every.append(entry.number)
            case RulingGiven(number, verdict, place):
                later = self._about[number]
                later.every.append(entry.number)
                later.rulings.append(entry.number)
                if verdict in OUTCOMES and place is None:
                    later.overrulings.append(entry.number)
            case FacesAdded(number):
                self._about[number].top_ups.append(entry.number)
            case SealOpened(number):
                self.secrets.reveal(number)


@cache
def _role_of(kind: type[Event]) -> type[Event] | None:
    """What a fact is to the indexes, if anything. Asking `isinstance` of every fact would slow each load."""
    roles = Drawn, Resolved, Bookkeeping, CharacterAdded, NameSealed, CallMade, SheetHidden, SheetRevealed
    return next((role for role in roles if issubclass(kind, role)), None)


def _drew_unseen(command: Command) -> bool:
    """Whether a secret used a counter, in a copy that cannot see its faces."""
    if isinstance(command, Amend):
        return command.draw and isinstance(command.said.command, SecretLine)
    return isinstance(command, SecretLine) and command.generated


def restated_line(entry: Entry, amendments: Sequence[Entry]) -> Statement:
    latest = amendments[-1].said.command if amendments else None
    return latest.said if isinstance(latest, Amend) else entry.said
