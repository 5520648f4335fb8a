"""Which entries are still secret, and where their seals are."""

from collections.abc import Iterator, Sequence

from rollbook.domain.log.entry import Entry, Facts, Seal
from rollbook.domain.log.events import undone_or_restored


class SecretIndex:
    """Iterating gives the entries not yet revealed, in order."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._entries = entries
        self._seals: dict[int, list[tuple[int, Seal]]] = {}
        self._undos: dict[int, list[int]] = {}

    def __iter__(self) -> Iterator[int]:
        return iter(sorted(self._seals))

    def __len__(self) -> int:
        return len(self._seals)

    def seals(self, number: int) -> Sequence[tuple[int, Seal]]:
        """A secret's unopened seals, each with the entry that holds it."""
        return self._seals.get(number, ())

    def undone_in(self, facts: Facts) -> set[int]:
        """The secrets that the facts of an undo or a redo touch: themselves, or an amendment or ruling on them."""
        return {self._entries[number - 1].subject for number in undone_or_restored(facts)} & self._seals.keys()

    def sealed_undos(self, number: int) -> Sequence[int]:
        """Each undo and redo that was sealed for touching this secret."""
        return self._undos.get(number, ())

    def add(self, subject: int, carrier: int, seal: Seal) -> None:
        self._seals.setdefault(subject, []).append((carrier, seal))

    def add_undo(self, undo: Entry) -> None:
        for secret in self.undone_in(undo.facts):
            self._undos.setdefault(secret, []).append(undo.number)

    def reveal(self, number: int) -> None:
        self._seals.pop(number, None)
