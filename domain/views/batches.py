"""The entries that came from one typed line."""

from itertools import takewhile

from rollbook.domain.kernel.messages import trn
from rollbook.domain.log.commands import Undo
from rollbook.domain.log.corrections.deciding import latest_undoable
from rollbook.domain.log.entry import Entry
from rollbook.domain.log.events import EntryVoided
from rollbook.domain.log.ledger import Ledger

_MOST_NAMED = 6


def rest_of_batch(ledger: Ledger, entry: Entry) -> list[str]:
    """After an undo of one of them, how to undo the others."""
    command = entry.said.command
    if not isinstance(command, Undo) or command.to is not None:
        return []
    undone = next(fact.entry for fact in entry.facts if isinstance(fact, EntryVoided))
    first = ledger.entry(undone).said.batch
    if first is None:
        return []
    batch = list(takewhile(lambda number: ledger.entry(number).said.batch == first, range(first, ledger.last)))
    rest = [number for number in batch if not ledger.is_voided(number)]
    if not rest:
        return []
    if latest_undoable(ledger) == rest[-1]:
        lines = f"undo --to {first - 1}"
    else:
        lines = ", ".join(f"undo {number}" for number in rest[:_MOST_NAMED])
        if len(rest) > _MOST_NAMED:
            lines += f" ... undo {rest[-1]}"
    return [
        trn(
            "{count} more entry from that line still stands. To undo it too: {lines}",
            "{count} more entries from that line still stand. To undo them too: {lines}",
            len(rest),
            lines=lines,
        )
    ]
