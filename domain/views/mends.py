"""Which entries of a campaign were mended on a later evening."""

from collections import defaultdict
from collections.abc import Iterable

from rollbook.domain.log.entry import mend_in
from rollbook.domain.log.ledger import Ledger

Mended = dict[int, list[str]]


def mended_in(evenings: Iterable[tuple[str, Ledger]]) -> dict[str, Mended]:
    """By session and entry, the later entries that do so. `evenings` have their names."""
    found: dict[str, Mended] = defaultdict(lambda: defaultdict(list))
    for name, ledger in evenings:
        for entry in ledger.entries:
            if (fact := mend_in(entry)) and not ledger.is_voided(entry.number):
                found[fact.session][fact.entry].append(f"{name}:{entry.number}")
    return found
