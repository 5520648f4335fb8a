"""Seats' proposals, in words."""

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.text import reference
from rollbook.domain.kernel.value import Value
from rollbook.domain.log.commands import Decline
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.seats.proposals import open_proposals, proposed
from rollbook.domain.syntax.line import quote


class Proposal(Value):
    """One that is still open."""

    entry: int
    by: int
    name: str
    line: str
    why: str

    @property
    def text(self) -> str:
        """Less a verb and a name that say nothing."""
        return self.line.removeprefix(f"act {quote(self.name)} ").removeprefix(f"set {quote(self.name)} ")


def proposals(ledger: Ledger) -> list[Proposal]:
    return [
        Proposal(each.number, each.said.actor, ledger.names[each.said.actor], proposed(each), each.said.why)
        for each in open_proposals(ledger)
    ]


def proposal_mark(ledger: Ledger, number: int) -> str:
    if (reply := ledger.proposals.answer_to(number)) is None:
        return tr("never answered") if ledger.table.ended else tr("waiting")
    if isinstance(ledger.entry(reply).said.command, Decline):
        return tr("declined at {entry}", entry=reference(reply))
    return tr("accepted at {entry}", entry=reference(reply))
