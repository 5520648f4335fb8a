"""Which entries read differently because of later ones."""

from rollbook.domain.log.corrections.rulings import roll_behind
from rollbook.domain.log.entry import Entry
from rollbook.domain.log.events import EntryAmended, EntryPlaced, EntryRestored, EntryVoided, SealOpened
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.table.events import CharacterRenamed, SessionEnded
from rollbook.domain.table.hidden import SheetRevealed
from rollbook.domain.table.results import Resolved

_FAR_REACHING = (
    EntryVoided,
    EntryRestored,
    EntryAmended,
    EntryPlaced,
    SealOpened,
    SheetRevealed,
    CharacterRenamed,
    SessionEnded,
)


def retold_since(ledger: Ledger, shown: int, *, most: int) -> set[int] | None:
    """The entries after `shown`, and the earlier ones that they bear on. None if it could be any, or over `most`."""
    if ledger.last - shown > most:
        return None
    found: set[int] = set()
    for entry in ledger.entries[shown:]:
        if entry.restated or any(isinstance(fact, _FAR_REACHING) for fact in entry.facts):
            return None
        waiting = _borne_on(ledger, entry)
        while waiting:
            if (number := waiting.pop()) not in found:
                found.add(number)
                waiting += ledger.about(number)[: most + 1]
            if len(found) > most:
                return None
    return found


def _borne_on(ledger: Ledger, entry: Entry) -> list[int]:
    rolls = [fact.roll for fact in entry.facts if isinstance(fact, Resolved)]
    named = [entry.number, entry.subject, roll_behind(ledger, entry.number), entry.said.on, entry.said.call, *rolls]
    named.append(entry.said.proposal)
    return [number for number in named if number]
