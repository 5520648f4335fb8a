"""Calls: making one, and what may answer it."""

from typing import cast

from rollbook.domain.log.commands import Screened
from rollbook.domain.log.entry import Ask, Facts, Statement, draws_in
from rollbook.domain.log.events import CallMade
from rollbook.domain.log.joint import rehearse
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.receipts import entry_in
from rollbook.domain.messages import tr
from rollbook.domain.refusal import Refusal
from rollbook.domain.table.commands import Command
from rollbook.domain.table.results import last_result
from rollbook.domain.table.state import GM, AnyTable


def ask(ledger: Ledger, command: Ask, *, replaying: bool) -> Facts:
    table = ledger.table
    if command.by != GM and table.sheet(command.by).npc:
        raise Refusal(
            tr(
                "{name} is the GM's character, and has no seat. Name a player's after --by.",
                name=table.cast[command.by].name,
            )
        )
    # A copy that lacks a hidden sheet cannot tell whether a roll on it could be made.
    if not (replaying and any(each.veiled for each in table.cast.values())):
        rollers(ledger, command.command)
    return (CallMade(command.by),)


def rollers(ledger: Ledger, command: Command) -> list[int]:
    """Who would roll, side by side. Refuses a line that is no roll, or that could not be played now."""
    facts = rehearse(ledger, Statement(command)).facts
    found = [drawn.who for drawn in draws_in(facts)]
    if result := last_result(facts):
        found = (found or [result.side.who]) if result.roll == ledger.last + 1 else []
    if not found:
        raise Refusal(tr("A call asks for a roll, and that line makes none. Type it without ask."))
    return found


def caller_of(ledger: Ledger, command: Command) -> int:
    """Whose seat a call goes to unless the GM says: the first player who rolls in it."""
    return next((who for who in rollers(ledger, command) if ledger.table.character(who).is_player), GM)


def open_calls(ledger: Ledger) -> list[tuple[int, Ask]]:
    """Oldest first. They lapse at the end, and wait while their roller is away."""
    table = ledger.table
    if table.ended:
        return []
    asked = [(number, cast(Ask, ledger.entry(number).said.command)) for number in ledger.calls.unanswered]
    return [(number, each) for number, each in asked if each.by == GM or _is_present(table, each.by)]


def open_call(ledger: Ledger, number: int) -> Ask:
    command = ledger.entry(number).said.command
    if not isinstance(command, Ask):
        raise Refusal(
            tr("Entry {entry} is not a call. To see those that are open: state", entry=number), code="changed"
        )
    if undo := ledger.voided_by(number):
        raise Refusal(tr("Call {entry} was withdrawn at entry {undo}.", entry=number, undo=undo), code="changed")
    if answer := ledger.calls.answer_to(number):
        raise Refusal(tr("Call {entry} was answered at entry {answer}.", entry=number, answer=answer), code="changed")
    return command


def check_called(ledger: Ledger, number: int, actor: int) -> Ask:
    asked = open_call(ledger, number)
    if actor not in (GM, asked.by):
        raise Refusal(tr("Call {entry} is not for your seat.", entry=number))
    return asked


def check_answer(ledger: Ledger, said: Statement, call: int) -> None:
    asked, answer = check_called(ledger, call, said.actor), said.command
    if said.secret or said.on is not None or said.after is not None or said.batch is not None:
        raise Refusal(tr("A call is answered in the open, and where the log now stands."))
    if said.request and said.request.receipt and entry_in(said.request.receipt) < call:
        raise Refusal(
            tr("Call {entry} came in while you were answering. Look at it first.", entry=call), code="changed"
        )
    if isinstance(answer, Screened):
        fits = answer.verb == asked.command.verb
    elif answer.is_veiled or asked.is_veiled:
        fits = answer.hides == asked.hides and answer.veiled() == asked.command.veiled()
    else:
        fits = answer == asked.command or ledger.game.rules.adds_own(asked.command, answer, asked.by, said.actor != GM)
    if not fits:
        raise not_theirs_to_add()


def not_theirs_to_add() -> Refusal:
    return Refusal(
        tr("An answer can add only what is the roller's own to spend. To change the roll, the GM asks again.")
    )


def _is_present(table: AnyTable, who: int) -> bool:
    return who in table.cast and not table.cast[who].removed
