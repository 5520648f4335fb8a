"""Which sheets are hidden, and which seals rest on them.

An entry *rests* on a hidden sheet if deciding it read that sheet or wrote on it. Its dice and outcome stay public,
and the rest is sealed until the sheet is revealed. Whatever later restates it is sealed with it.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import partial
from typing import TypeVar

from rollbook.domain.chance.faces import DiceRolled
from rollbook.domain.kernel.event import Event, OnSheet
from rollbook.domain.kernel.value import replace
from rollbook.domain.log.entry import Facts, Seal, SheetSeal
from rollbook.domain.table.events import DamageHealed, DamageMarked
from rollbook.domain.table.hidden import SheetHidden, SheetRevealed, SheetSealed
from rollbook.domain.table.results import AmountRolled, FurtherRoll, Resolved
from rollbook.domain.table.state import AnyTable, Character


class HiddenIndex:
    """The ledger's index of them."""

    def __init__(self) -> None:
        self.hidden: frozenset[int] = frozenset()
        self._revealed_at: dict[int, int] = {}
        self._seals: dict[int, list[tuple[int, Seal]]] = {}

    @property
    def revealed(self) -> frozenset[int]:
        return frozenset(self._revealed_at)

    @property
    def was_used(self) -> bool:
        return bool(self.hidden or self._revealed_at)

    def hidden_with(self, facts: Facts) -> frozenset[int]:
        """The hidden sheets, counting any that these facts add."""
        return self.hidden | ({fact.who for fact in facts if type(fact) is SheetHidden} - self.revealed)

    def hidden_on(self, table: AnyTable) -> frozenset[int]:
        """The hidden sheets, counting any that a correction has put on this table but not yet on the record."""
        added = [who for who, each in table.cast.items() if each.hidden and who not in self._revealed_at]
        return self.hidden.union(added) if added else self.hidden

    def sheets_under(self, number: int) -> frozenset[int]:
        """The sheets, still hidden, that an entry has ever rested on."""
        return self.hidden.intersection(who for _, seal in self._seals.get(number, ()) for who in seal.sheets)

    def was_hidden(self, who: int, after: int) -> bool:
        """Whether a sheet that some seal names was still hidden just after an entry."""
        return who in self.hidden or self._revealed_at.get(who, 0) > after

    def was_sealed(self, number: int, after: int) -> bool:
        """Whether, just after a later entry, some part of this one still rested on a hidden sheet."""
        seals = [seal for carrier, seal in self._seals.get(number, ()) if carrier <= after]
        return any(self.was_hidden(who, after) for seal in seals for who in seal.sheets)

    def wrote_on_hidden(self, number: int, at: int) -> bool:
        """Whether an entry, in any form that it had up to entry `at`, wrote on a sheet that was hidden then."""
        seals = [seal for carrier, seal in self._seals.get(number, ()) if carrier <= at]
        return any(self.was_hidden(each.who, at) for seal in seals for each in seal.written)

    def is_closed(self, number: int) -> bool:
        """Whether this copy cannot judge an entry, for want of a sheet."""
        return any(seal.secret is None for _, seal in self._seals.get(number, ()))

    def seals(self) -> Iterator[tuple[int, int, Seal]]:
        """Each seal, after the entry that it is about and the one that holds it."""
        return ((subject, *each) for subject, seals in self._seals.items() for each in seals)

    def add(self, subject: int, carrier: int, seal: Seal) -> None:
        self._seals.setdefault(subject, []).append((carrier, seal))

    def note(self, number: int, fact: Event) -> None:
        if type(fact) is SheetHidden:
            self.hidden = self.hidden_with((fact,))
        elif type(fact) is SheetRevealed:
            self.hidden -= {fact.who}
            self._revealed_at[fact.who] = number

    def seal_for(self, facts: Facts, read: Iterable[int], table: AnyTable | None = None) -> Seal | None:
        """The seal for facts that were decided by reading these sheets, on this table."""
        hidden = self.hidden_on(table) if table else self.hidden
        named = {*read, *(who for fact in facts for who in fact.holds())}
        named |= {fact.who for fact in facts if isinstance(fact, SheetHidden)}
        sheets = tuple(sorted(named & (hidden | self.hidden_with(facts))))
        return (
            Seal("hidden", sheets=sheets, written=tuple(map(SheetSeal, written_on(facts, sheets)))) if sheets else None
        )


def written_on(facts: Facts, sheets: Collection[int]) -> list[int]:
    return sorted({fact.who for fact in facts if isinstance(fact, OnSheet | SheetHidden) and fact.who in sheets})


def changed_by_hand(facts: Facts, sheets: Collection[int]) -> list[int]:
    """The hidden sheets that these facts change, other than by adding them or by damage and healing in plain sight."""
    explained = {fact.who for fact in facts if isinstance(fact, SheetHidden | DamageMarked | DamageHealed)}
    return [who for who in written_on(facts, sheets) if who not in explained]


def on_sheet(facts: Facts, who: int) -> Facts:
    return tuple(fact for fact in facts if isinstance(fact, OnSheet) and fact.who == who)


def public_facts(facts: Facts, sheets: Collection[int], amended: Facts = ()) -> Facts:
    """Their public form. What stands for each sheet's own facts comes last, where those go once it is revealed.

    An amendment's own dice are hidden if those of the `amended` roll are.
    """
    public = [
        fact.without_sheets(sheets)
        for fact in without_hidden_dice(facts, (*facts, *amended), sheets)
        if not (isinstance(fact, OnSheet) and fact.who in sheets)
    ]
    return (*public, *map(SheetSealed, written_on(facts, sheets)))


def without_hidden_dice(facts: Facts, results: Facts, sheets: Collection[int]) -> Facts:
    """With no dice in each draw that, by `results`, is given by one of these sheets."""
    places = {each.place: each.result.side for each in results if isinstance(each, FurtherRoll)}
    places |= {each.place: replace(each.tally, who=each.who) for each in results if isinstance(each, AmountRolled)}
    sides = [side for each in results if isinstance(each, Resolved) for side in each.tallies]

    def is_hidden(drawn: DiceRolled) -> bool:
        own = [places[drawn.side]] if drawn.side in places else [side for side in sides if side.who == drawn.who]
        return any(side.hidden == "faces" and side.who in sheets for side in own)

    return tuple(
        replace(fact, dice=(), faces=(), sum=None) if isinstance(fact, DiceRolled) and is_hidden(fact) else fact
        for fact in facts
    )


T = TypeVar("T")


class _Watched(Mapping[str, T]):
    def __init__(self, inner: Mapping[str, T], note: Callable[[], None]) -> None:
        self._inner, self._note = inner, note

    def __getitem__(self, key: str) -> T:
        self._note()
        return self._inner[key]

    def __iter__(self) -> Iterator[str]:
        self._note()
        return iter(self._inner)

    def __len__(self) -> int:
        self._note()
        return len(self._inner)


def watched(table: AnyTable, hidden: Collection[int], read: set[int]) -> AnyTable:
    """The same table, but a look at a hidden sheet adds to `read`. So no rule can read one and forget to say so."""

    def watching(each: Character) -> Character:
        note = partial(read.add, each.id)
        return replace(
            each,
            stats=_Watched(each.stats, note),
            rolls=_Watched(each.rolls, note),
            written=_Watched(each.written, note),
        )

    return replace(table, cast={who: watching(each) if who in hidden else each for who, each in table.cast.items()})
