"""How many rolls a session holds, and of what kind."""

from rollbook.domain.kernel.value import Value
from rollbook.domain.log.ledger import Ledger


class RollCounts(Value):
    """One for each entry that drew faces."""

    generated: int
    entered: int
    voided: int
    sealed: int
    joint: int
    imported: int


def count_rolls(*ledgers: Ledger) -> RollCounts:
    generated = entered = joint = imported = voided = sealed = 0
    for ledger in ledgers:
        for entry in ledger.entries:
            if source := entry.source:
                generated += source == "generated"
                entered += source == "entered"
                joint += source == "joint"
                imported += source == "imported"
                voided += ledger.is_undone(entry.number)
                sealed += entry.seal is not None
    return RollCounts(generated, entered, voided, sealed, joint, imported)
