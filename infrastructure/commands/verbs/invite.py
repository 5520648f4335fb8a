"""`invite`."""

from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.log.seats.seating import pass_for
from rollbook.domain.views.search import find_character
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.results import Invitation


def run_invite(workspace: Workspace, who: str) -> Invitation:
    workspace.check_writable()
    with workspace.app.sessions.reading(workspace.access()) as session:
        ledger = session.ledger
        if (seat := ledger.seats.taken.get(find_character(ledger, who))) is None:
            raise Refusal(tr("Nobody has {name}'s seat, so it needs no pass.", name=short(who)))
        return Invitation(seat.who, ledger.names[seat.who], pass_for(seat, session.seeds), secret=True)
