"""A session's stored form, and the players' filter on it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

import msgspec

from rollbook.domain.chance.generated import Seeds
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr, trn
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.log.entry import Secret
from rollbook.domain.log.events import SealOpened
from rollbook.infrastructure.logformat.codec import BAD_JSON
from rollbook.infrastructure.logformat.entries import Keys, keys_of
from rollbook.infrastructure.logformat.packed import PackedEntries

if TYPE_CHECKING:
    from rollbook.infrastructure.logformat.witness import Witness

E = TypeVar("E", bound=Event)
INCONSISTENT = (
    LookupError,
    ValueError,
    TypeError,
    AttributeError,
    ArithmeticError,
    StopIteration,
    RecursionError,
)
"""What well-formed events can raise when the rules never decided them. So can a bug."""


class Fault(Value):
    entry: int
    problem: str
    where: str = ""
    """The row or line."""

    @property
    def text(self) -> str:
        if self.where:
            damaged = tr(
                "Entry {entry} is damaged ({where}): {problem}.",
                entry=self.entry,
                where=self.where,
                problem=self.problem,
            )
        else:
            damaged = tr("Entry {entry} is damaged: {problem}.", entry=self.entry, problem=self.problem)
        if self.entry == 1:
            return " ".join([damaged, tr("Nothing before it can be used.")])
        return " ".join([damaged, trn("Entry {count} is good.", "Entries 1 to {count} are good.", self.entry - 1)])


class StoredSession(Value):
    """A session's stored form, as far as it could be read. Nothing in it has been checked."""

    session: str
    entries: PackedEntries
    seeds: Seeds = Seeds()
    fault: Fault | None = None
    lines: Sequence[int] = ()
    """The line of its file that each record came from."""
    resaved: bool = False
    """Whether its file has an encoding or line ends that Rollbook does not write."""
    in_page: bool = False
    witnesses: "Sequence[Witness]" = ()
    """What a phone wrote after it, in its file."""

    def with_cause(self, problem: str) -> str:
        return blaming_the_saving(problem) if self.resaved else problem

    def fault_at(self, entry: int, problem: str) -> Fault:
        where = tr("line {line}", line=self.lines[entry - 1]) if entry <= len(self.lines) else ""
        return Fault(entry, self.with_cause(problem), where)

    def find(self, kind: type[E]) -> list[tuple[int, E]]:
        """Every readable event of one kind, with its entry's place."""
        found = []
        for number, data in self.entries.events_named(kind.topic):
            with suppress(*BAD_JSON):
                found.append((number, msgspec.json.decode(data, type=kind)))
        return found

    def keys(self) -> Keys:
        """The secrets kept in this copy, and those that the log itself has revealed."""
        revealed = [Secret(opened.salt, opened.contents) for _, opened in self.find(SealOpened)]
        return keys_of([*revealed, *self.entries.secrets])


def for_players(copy: StoredSession) -> StoredSession:
    """The one filter. Everything bound for players is built from what this returns, and nothing else."""
    records = copy.entries
    if records.secrets:
        records = PackedEntries(replace(record, secrets=()) for record in records)
    return replace(copy, entries=records, seeds=Seeds())


def blaming_the_saving(problem: str) -> str:
    return tr(
        "{problem} (the file was re-encoded, as PowerShell's > does, which can spoil its letters: "
        "export it again with -o FILE)",
        problem=problem,
    )
