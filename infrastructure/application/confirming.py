"""What the GM is asked before a line that does more than it may seem to."""

from rollbook.domain.kernel.messages import trn
from rollbook.domain.log.commands import End, Reveal
from rollbook.domain.log.corrections.deciding import last_line
from rollbook.domain.log.decide import Decision
from rollbook.domain.log.events import EntryVoided
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.seats.calls import all_waiting
from rollbook.domain.table.state import GM
from rollbook.domain.views import warnings
from rollbook.domain.views.entries import Teller
from rollbook.domain.views.loose_ends import open_disputes, open_disputes_text
from rollbook.infrastructure.application.entries import change_views
from rollbook.infrastructure.results import NeedsConfirmation


def question_before(session: str, ledger: Ledger, decision: Decision) -> NeedsConfirmation | None:
    """What to ask before an end, an undo that reaches back, or a `reveal all` that opens hidden sheets."""
    entry = decision.entry
    if isinstance(entry.said.command, End):
        ends = Teller(ledger).sentences.of_facts(entry.facts)
        if disputed := open_disputes(ledger):
            ends = f"{ends}; {open_disputes_text(disputed)}"
        if waiting := len(all_waiting(ledger)):
            ends += "; " + trn("{count} call is unanswered", "{count} calls are unanswered", waiting)
        return NeedsConfirmation("end", session, ledger.last, ends=ends)
    if (
        isinstance(entry.said.command, Reveal)
        and entry.said.command.is_all
        and (opened := warnings.sheets_opened(ledger, entry.facts))
    ):
        return NeedsConfirmation("reveal", session, ledger.last, ends=opened)
    voided = [fact.entry for fact in entry.facts if isinstance(fact, EntryVoided)]
    # A seat's roll may have come in just as the GM typed undo.
    if not voided or (voided == last_line(ledger) and ledger.entry(voided[0]).said.actor == GM):
        return None
    undoes = tuple(map(Teller(ledger).tell, map(ledger.entry, voided)))
    return NeedsConfirmation("undo", session, ledger.last, change_views(ledger, decision.changes), undoes)
