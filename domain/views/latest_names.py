"""A character is one person through a campaign, whatever they were called on each evening."""

from collections.abc import Sequence

from rollbook.domain.log.carry_over import ending
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.table.events import CharacterAdded
from rollbook.domain.table.results import Names


def latest_names(ledgers: Sequence[Ledger]) -> list[tuple[Ledger, Names]]:
    """Each evening, with its characters called what a later evening that they carried into calls them."""
    found: list[tuple[Ledger, Names]] = []
    later: dict[str, Names] = {}
    for ledger in reversed(ledgers):
        end = ending(ledger)
        names = {**ledger.names, **(later.get(end.link.hex(), {}) if end else {})}
        if parent := ledger.start.parent:
            carried = [fact.who for fact in ledger.entry(1).facts if isinstance(fact, CharacterAdded)]
            later[parent.link] = {who: names[who] for who in carried}
        found.append((ledger, names))
    return found[::-1]
