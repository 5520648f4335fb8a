"""What a copy of a session cannot see into."""

from collections.abc import Sequence

from rollbook.domain.kernel.value import Value
from rollbook.domain.log.commands import About, Redo, Undo
from rollbook.domain.log.entry import Entry
from rollbook.domain.log.secrecy.given import is_closed


class Unopened(Value):
    secrets: tuple[int, ...] = ()
    """Secret lines, and rolls with a hidden modifier."""
    bearing_on_them: tuple[int, ...] = ()
    """Corrections, disputes and rulings, which are sealed only as far as they touch a secret."""
    on_sheets: tuple[int, ...] = ()
    """Those that rest on a hidden sheet."""


def unopened(entries: Sequence[Entry]) -> Unopened:
    secrets, others, on_sheets = [], [], []
    for entry in entries:
        if not (entry.seal or entry.restated):
            continue
        if any(is_closed(seal) for _, seal in entry.seals):
            on_sheets.append(entry.number)
        elif entry.is_sealed and not isinstance(entry.said.command, About | Undo | Redo):
            secrets.append(entry.number)
        elif entry.has_closed_seal:
            others.append(entry.number)
    return Unopened(tuple(secrets), tuple(others), tuple(on_sheets))
