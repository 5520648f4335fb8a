"""Calls: making one, and what may answer it."""

from contextlib import suppress
from typing import cast

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.log import versions
from rollbook.domain.log.commands import SealedLine
from rollbook.domain.log.entry import Ask, Entry, Facts, Statement, draws_in
from rollbook.domain.log.events import CallMade
from rollbook.domain.log.hidden_index import public_facts
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.playing import Played
from rollbook.domain.log.receipts import entry_in
from rollbook.domain.log.seats.joint import rehearse
from rollbook.domain.log.secrecy.given import is_closed
from rollbook.domain.table.commands import Command
from rollbook.domain.table.events import DamageHealed, DamageMarked
from rollbook.domain.table.results import RollResolved, last_result
from rollbook.domain.table.state import GM, AnyTable, Owed


def ask(ledger: Ledger, command: Ask, recorded: Entry | None) -> Played:
    table = ledger.table
    if command.by != GM and table.sheet(command.by).npc:
        raise Refusal(
            tr(
                "{name} is the GM's character, and has no seat. Name a player's after --by.",
                name=table.cast[command.by].name,
            )
        )
    if recorded and isinstance(command.command, SealedLine):
        return Played((_as_given(table, command, recorded),))
    seals_calls = table.rules_version >= versions.SEALED_CALLS_SINCE
    # Where an open call may rest on a hidden sheet, a copy that lacks one cannot tell whether it could be made.
    if recorded and not seals_calls and any(each.sealed for each in table.cast.values()):
        return Played((CallMade(command.by),))
    rollers(ledger, command.command)
    if not (seals_calls and (tried := rehearse(ledger, Statement(command.command))).seal):
        return Played((CallMade(command.by),))
    public = public_facts(tried.facts, tried.seal.sheets)
    return Played((_headed(CallMade(command.by), public),), replace(tried.seal, written=()))


def heading_of_call(ledger: Ledger, number: int) -> CallMade:
    """Who rolls what, and against whom."""
    entry = ledger.entry(number)
    made = cast(CallMade, entry.facts[0])
    asked = cast(Ask, entry.said.command).command
    if not (made.who or isinstance(asked, SealedLine)):
        with suppress(Refusal):
            table = replace(ledger.table_for(number), entry=number)
            return _headed(made, rehearse(ledger, Statement(asked.without_hidden()), table=table).facts)
    return made


def _headed(call: CallMade, public: Facts) -> CallMade:
    if (result := last_result(public)) is None:
        return call
    call = replace(call, who=result.side.who, label=result.label)
    if isinstance(result, RollResolved) and result.target_of not in (None, result.side.who):
        return replace(call, against=result.target_of, target=result.target_label)
    hurt = [fact.who for fact in public if isinstance(fact, DamageMarked | DamageHealed)]
    return replace(call, against=result.against.who if result.against else hurt[0] if hurt else GM)


def _as_given(table: AnyTable, command: Ask, recorded: Entry) -> CallMade:
    call = next((fact for fact in recorded.facts if isinstance(fact, CallMade)), None)
    if call is None or not is_closed(recorded.seal) or table.rules_version < versions.SEALED_CALLS_SINCE:
        raise Refusal(tr("Only a line of play that rests on a hidden sheet is taken as given."))
    return replace(call, by=command.by)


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


def open_owed(ledger: Ledger) -> list[tuple[int, Owed]]:
    """The rolls that the rules have called for, oldest first, each with the seat that is to roll."""
    table = ledger.table
    return [] if table.ended else [(each.who if table.cast[each.who].is_player else GM, each) for each in table.owed]


def all_waiting(ledger: Ledger) -> list[tuple[int, int]]:
    """The entry of every roll that is waited for, with the seat that is to roll."""
    return sorted(
        [
            *((number, call.by) for number, call in open_calls(ledger)),
            *((each.entry, by) for by, each in open_owed(ledger)),
        ]
    )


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
    if said.secret or said.on is not None or said.after is not None:
        raise Refusal(tr("A call is answered in the open, and where the log now stands."))
    if said.request and said.request.receipt and entry_in(said.request.receipt) < call:
        raise Refusal(
            tr("Call {entry} came in while you were answering. Look at it first.", entry=call), code="changed"
        )
    if isinstance(answer, SealedLine) or isinstance(asked.command, SealedLine):
        fits = answer.verb == asked.command.verb
    elif answer.is_sealed or asked.is_sealed:
        fits = answer.hides == asked.hides and answer.without_hidden() == asked.command.without_hidden()
    else:
        fits = answer == asked.command or ledger.game.rules.adds_own(asked.command, answer, asked.by, said.actor != GM)
        if ledger.start.rules_version >= versions.MODIFIED_ANSWERS_SINCE:
            fits = fits or answer.adds_modifiers_to(asked.command)
    if not fits:
        raise not_theirs_to_add()


def not_theirs_to_add() -> Refusal:
    return Refusal(
        tr("An answer can add only what is the roller's own to spend. To change the roll, the GM asks again.")
    )


def _is_present(table: AnyTable, who: int) -> bool:
    return who in table.cast and not table.cast[who].removed
