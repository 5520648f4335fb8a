"""The commands that write an entry."""

from collections.abc import Callable, Iterator
from functools import partial

from rollbook.cli.desk import Desk
from rollbook.cli.reply import Reply
from rollbook.domain.games.shipped import shipped_games
from rollbook.domain.language.line import Line
from rollbook.domain.language.new import read_new
from rollbook.domain.language.statements import read
from rollbook.domain.log.commands import Cut, Dispute, End, Start
from rollbook.domain.log.corrections import Unconfirmed, latest_undoable
from rollbook.domain.log.decide import Decision
from rollbook.domain.log.entry import Statement
from rollbook.domain.log.events import EntryVoided
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.messages import counted
from rollbook.domain.refusal import Refusal
from rollbook.domain.views import warnings
from rollbook.domain.views.changes import change_text
from rollbook.domain.views.story import Teller
from rollbook.infrastructure.application.session import Session
from rollbook.infrastructure.fields import Json, change_fields, entry_fields, event_fields
from rollbook.infrastructure.logformat.receipts import receipt_of

_MOST_LISTED = 12


def record(desk: Desk, line: Line) -> Reply:
    if line.verb == "new":
        session = desk.writable_book().start(read_new(shipped_games(), line))
        desk.choose(session.listing)
        return _reply(session, Decision(session.ledger.entry(1)))
    session = desk.session()
    reading = partial(read, shipped_games(), line=line, load=desk.load)
    try:
        if desk.confirm and line.verb in ("end", "undo") and all(word.text != "--yes" for word in line.words):
            question = _question(session, session.preview(reading))
            if question and not desk.confirm(question):
                raise Refusal("Left as it was. Nothing was written.")
            if question:
                reading = partial(_as_confirmed, reading, session.ledger.last)
        return _reply(session, session.record(reading))
    except Unconfirmed as refusal:
        changes, names, ledger = refusal.changes, session.ledger.names, session.ledger
        listed = [change_text(ledger.game, change, names) for change in changes[:_MOST_LISTED]]
        if len(changes) > _MOST_LISTED:
            listed.append(f"and {len(changes) - _MOST_LISTED} more")
        raise Refusal(
            f"That would change later results: {'; '.join(listed)}. To go ahead, add --rejudge.",
            changes=[change_fields(change) for change in changes],
        ) from None


def _as_confirmed(reading: Callable[[Ledger], Statement], last: int, ledger: Ledger) -> Statement:
    if ledger.last != last:
        raise Refusal("Another terminal recorded an entry meanwhile, so nothing was written. Type it again.")
    return reading(ledger)


def _question(session: Session, decision: Decision) -> str | None:
    """What to ask before an end, or an undo that reaches back."""
    ledger, entry = session.ledger, decision.entry
    teller = Teller(ledger)
    voided = [fact.entry for fact in entry.facts if isinstance(fact, EntryVoided)]
    if isinstance(entry.said.command, End):
        return f"Ending {session.name} cannot be undone: {teller.say(entry.facts)}.\nEnd it?"
    if voided != [latest_undoable(ledger)]:
        lines = [teller.tell(ledger.entry(number)).numbered for number in voided[:_MOST_LISTED]]
        lines += [
            f"      {change_text(ledger.game, change, teller.names)}" for change in decision.changes[:_MOST_LISTED]
        ]
        return "\n".join([f"This undoes {counted(len(voided), 'entry', 'entries')}:", *lines, "Undo?"])
    return None


def _reply(session: Session, decision: Decision) -> Reply:
    ledger, entry = session.ledger, decision.entry
    command = entry.said.command
    receipt = receipt_of(entry)
    follows = warnings.what_follows(ledger, entry)
    whole_hash = isinstance(command, Start | End)

    def evidence() -> Reply:
        from rollbook.cli.commands.replaying import evidence

        return evidence(session, entry.subject)

    def text() -> Iterator[str]:
        teller = Teller(ledger)
        yield teller.tell(entry).numbered
        for change in decision.changes:
            yield f"     {change_text(ledger.game, change, teller.names)}"
        if follows:
            yield f"     A ruling changes the outcome alone. To carry it through: {', then: '.join(follows)}"
        if whole_hash or isinstance(command, Cut):
            yield f"     receipt {receipt}, for the players to keep"
        if whole_hash:
            yield f"     hash {entry.link.hex()}"
        if isinstance(command, Dispute):
            yield from evidence().text()

    def data() -> Json:
        teller = Teller(ledger)
        fields = {
            "entry": entry.number,
            "receipt": receipt,
            "session": session.name,
            "text": teller.tell(entry).text,
        }
        fields |= entry_fields(ledger, entry.number, teller.names)
        fields |= {"hash": entry.link.hex()} if whole_hash else {}
        fields |= {"changes": list(map(change_fields, decision.changes))} if decision.changes else {}
        fields |= {"follows": follows} if follows else {}
        fields |= {"evidence": evidence().data()} if isinstance(command, Dispute) else {}
        return fields | {"events": event_fields(entry.facts)}

    return Reply(data, text, warnings.warnings(ledger, entry), entry=entry.number, sealed=entry.seal is not None)
