"""Sending one request until it is answered. Only the log can say that it was recorded."""

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.log.entry import Entry
from rollbook.infrastructure.joining.copy import Copy
from rollbook.infrastructure.joining.notes import Sent
from rollbook.infrastructure.joining.notices import Remark
from rollbook.infrastructure.joining.routes import Declined
from rollbook.infrastructure.joining.transport import Unanswered
from rollbook.infrastructure.joining.watcher import Watcher

PATIENCE = 20.0
"""Seconds after which the player is told of the silence. The request is still sent again later."""
_LAG = 2
"""Seconds that the news of an entry may come after its reply."""


class NotRecorded(Refusal):
    """The request left, and is not in the log."""

    def __init__(self, message: str, code: object, *, pending: bool) -> None:
        super().__init__(message, code=code, unrecorded=True, pending=pending)
        self.pending = pending


def deliver(watcher: Watcher, sent: Sent) -> tuple[Copy, Entry]:
    """A refusal of a request that had no bits is only `Declined`, since nobody can have seen a roll."""
    line = sent.request.line

    def on_silence() -> None:
        watcher.tell(Remark(tr("No answer yet. Sending the same request again: {line}", line=line)))

    try:
        return watcher.routes.patiently(lambda: _send(watcher, sent), PATIENCE, on_silence)
    except (NotRecorded, Declined):
        raise
    except Refusal as silence:
        text = tr(
            "Sent, not recorded: {line}. {problem} It will be sent again, also at the next join, so do not retype it.",
            line=line,
            problem=silence,
        )
        raise NotRecorded(text, "unavailable", pending=True) from None


def _send(watcher: Watcher, sent: Sent) -> tuple[Copy, Entry]:
    request, refusal = sent.request, None
    if found := _in_the_log(watcher, sent):
        watcher.notes.settle(request.id, found[1].number)
        return found
    try:
        watcher.routes.play(sent.evening, watcher.notes.secret_of(sent.holder) or "", request)
    except Declined as declined:
        refusal = declined
    except Unanswered as silence:
        if silence.retry_after is None:
            watcher.catch_up()
            if found := _in_the_log(watcher, sent):
                return found
        raise
    watcher.catch_up()
    if not (refusal or _in_the_log(watcher, sent)):
        watcher.catch_up(_LAG)
    if found := _in_the_log(watcher, sent):
        return found
    watcher.notes.settle(request.id, None)
    if refusal is None:
        text = tr("The table said that it recorded your line, and its log does not have it: {line}", line=request.line)
        watcher.witnessing.warn(sent.evening, f"dropped {request.id}", text)
        refusal = Declined(tr("It is not in the log."), code="refused")
    if not request.bits:
        raise refusal
    text = tr(
        "Sent, not recorded: {line}. {problem} That is a possible re-roll, not proof of one.",
        line=request.line,
        problem=refusal,
    )
    raise NotRecorded(text, refusal.fields["code"], pending=False)


def _in_the_log(watcher: Watcher, sent: Sent) -> tuple[Copy, Entry] | None:
    for copy in watcher.copies:
        if copy.id == sent.evening and (number := copy.ledger.seats.entry_for(sent.holder, sent.request.id)):
            return (copy, copy.ledger.entry(number)) if number <= copy.ledger.last else None
    return None
