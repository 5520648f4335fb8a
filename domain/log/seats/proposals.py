"""What a seat asks the GM's leave for."""

from typing import cast

from rollbook.domain.kernel.messages import listed, tr
from rollbook.domain.kernel.printable import check_printable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.log.commands import Decline, Propose
from rollbook.domain.log.entry import Ask, Entry, Facts, Statement
from rollbook.domain.log.events import ProposalMade
from rollbook.domain.log.ledger import ABOUT_THE_LOG, Ledger

MOST_OPEN = 3
"""For each seat."""


def open_proposals(ledger: Ledger) -> list[Entry]:
    """Oldest first. They lapse at the end."""
    return [] if ledger.table.ended else list(map(ledger.entry, ledger.proposals.unanswered))


def proposed(entry: Entry) -> str:
    return cast(Propose, entry.said.command).line


def propose(ledger: Ledger, command: Propose, who: int) -> Facts:
    check_printable(command.line)
    waiting = [proposed(each) for each in open_proposals(ledger) if each.said.actor == who]
    if command.line in waiting:
        raise Refusal(tr("You have proposed that already. Wait for the GM."))
    if len(waiting) >= MOST_OPEN:
        raise Refusal(tr("You have {count} proposals waiting. Wait for the GM.", count=MOST_OPEN))
    return (ProposalMade(who, command.line),)


def open_proposal(ledger: Ledger, number: int | None) -> Entry:
    waiting = open_proposals(ledger)
    found = [each for each in waiting if number in (None, each.number)]
    if len(found) > 1:
        raise Refusal(
            tr(
                "Proposals {entries} are waiting. Give the number of one.",
                entries=listed(each.number for each in found),
            )
        )
    if not found:
        raise Refusal(
            tr("Entry {entry} is not a proposal that is waiting.", entry=number)
            if number
            else tr("No proposal is waiting.")
        )
    return found[0]


def check_reply(ledger: Ledger, said: Statement) -> None:
    """For the line that accepts or declines one."""
    is_placed = said.secret or said.call or said.repeat or said.batch or said.on is not None or said.after is not None
    if (
        not said.proposal
        or is_placed
        or (type(said.command) in ABOUT_THE_LOG and not isinstance(said.command, Ask | Decline))
    ):
        raise Refusal(tr("A proposal is played in the open, and where the log now stands."))
    open_proposal(ledger, said.proposal)
