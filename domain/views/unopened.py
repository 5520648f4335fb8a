"""What a copy of a session cannot see into."""

from collections.abc import Sequence

from rollbook.domain.log.commands import About, Redo, Undo
from rollbook.domain.log.entry import Entry
from rollbook.domain.value import Value


class Unopened(Value):
    secrets: tuple[int, ...] = ()
    """Secret lines, and rolls with a hidden modifier."""
    bearing_on_them: tuple[int, ...] = ()
    """Corrections, disputes and rulings, which are sealed only as far as they touch a secret."""


def unopened(entries: Sequence[Entry]) -> Unopened:
    secrets, others = [], []
    for entry in entries:
        if entry.is_veiled and not isinstance(entry.said.command, About | Undo | Redo):
            secrets.append(entry.number)
        elif entry.has_closed_seal:
            others.append(entry.number)
    return Unopened(tuple(secrets), tuple(others))
