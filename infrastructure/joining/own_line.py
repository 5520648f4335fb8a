"""A seat's line as its own copy reads it: before it is sent, and again beside the entry that came of it."""

from collections import Counter

from rollbook.domain.chance.faces import FATE, DiceRolled
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.numbers import WHOLE
from rollbook.domain.kernel.refusal import OutOfSight, Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.language.calls import only_call
from rollbook.domain.language.seats import read_for_seat
from rollbook.domain.log.commands import SealedLine
from rollbook.domain.log.decide import try_entry
from rollbook.domain.log.entry import Entry, Request, Statement, draws_in
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.seats.calls import open_calls, open_owed
from rollbook.domain.log.seats.joint import plan_of, rehearse
from rollbook.domain.log.seats.permissions import may_rest_on_hidden_sheets
from rollbook.domain.registry import Registry
from rollbook.domain.syntax.cells import Warn
from rollbook.domain.syntax.line import split
from rollbook.domain.syntax.usage import REPEATS
from rollbook.domain.views.advice import for_a_seat


def own_plan(games: Registry, ledger: Ledger, who: int, request: Request, warn: Warn) -> str | None:
    """None for the answer to a call that rests on a secret, which only the GM's book can try."""
    verb = split(request.line).verb
    if ledger.table.ended and verb != "dispute":
        raise Refusal(tr("This evening has ended."), code="ended")
    try:
        said = replace(read_for_seat(games, ledger, who, request.line, warn), request=request)
        tried = try_entry(ledger, said)
    except Refusal as refusal:
        is_out_of_sight = isinstance(refusal, OutOfSight) and _is_played_on_the_gms_book(ledger, verb)
        if is_out_of_sight or (verb == "answer" and _may_rest_on_secrets(ledger, who)):
            return None
        refusal.fields.setdefault("code", "refused")
        refusal.args = (for_a_seat(ledger.game, str(refusal)),)
        raise
    return None if tried.seal and tried.seal.sheets else plan_of(ledger, said, tried.facts, tried.seal)


def is_as_sent(games: Registry, ledger: Ledger, entry: Entry) -> bool:
    """Whether an entry's command is what the line in its request says. The ledger stands just before it."""
    recorded = entry.said
    assert recorded.request is not None
    is_sealed = entry.seal is not None or entry.private
    try:
        said = read_for_seat(games, ledger, recorded.actor, recorded.request.line, lambda doubt: None)
    except Refusal:
        if recorded.repeat:
            return is_sealed and split(recorded.request.line).verb == recorded.repeat.verb and _has_typed_faces(entry)
        return is_sealed and _answers_as_asked(ledger, recorded) and _has_typed_faces(entry)
    if not is_sealed:
        return replace(said, request=recorded.request) == recorded
    if (said.call, said.repeat and said.repeat.entry) != (recorded.call, recorded.repeat and recorded.repeat.entry):
        return False
    if isinstance(recorded.command, SealedLine):
        return (
            said.command.verb == recorded.command.verb
            and _needs_a_hidden_sheet(ledger, said)
            and _has_typed_faces(entry)
        )
    return (said.command.without_hidden(), said.faces, said.on) == (
        recorded.command.without_hidden(),
        recorded.faces,
        recorded.on,
    )


def _is_played_on_the_gms_book(ledger: Ledger, verb: str) -> bool:
    return verb in REPEATS or bool((usage := ledger.game.usage(verb)) and usage.on_turn)


def _may_rest_on_secrets(ledger: Ledger, who: int) -> bool:
    calls = [call for _, call in open_calls(ledger) if call.by == who]
    if any(each.by for by, each in open_owed(ledger) if by == who):
        return True
    return bool(calls) and (bool(ledger.sheets.hidden) or any(not call.line for call in calls))


def _needs_a_hidden_sheet(ledger: Ledger, said: Statement) -> bool:
    """Or else a plain roll could be sealed, and given any result."""
    if not may_rest_on_hidden_sheets(ledger, said):
        return ledger.sheets.was_used and said.command.verb == "dispute"
    try:
        return rehearse(ledger, said).seal is not None
    except Refusal:
        return True


def _answers_as_asked(ledger: Ledger, recorded: Statement) -> bool:
    assert recorded.request is not None
    try:
        line = split(recorded.request.line)
        first = line.words[0].text.removeprefix("#") if line.words else ""
        asked = int(first) if WHOLE.fullmatch(first) else only_call(ledger, recorded.actor)
    except Refusal:
        return False
    return line.verb == "answer" and asked == recorded.call


def _has_typed_faces(entry: Entry) -> bool:
    """A sealed entry does not say which faces were typed, but its draws are open. Plain dice can be compared."""
    assert entry.said.request is not None
    _, typed_any, rest = " ".join(word.text for word in split(entry.said.request.line).words).rpartition("= ")
    typed = Counter(rest.replace("/", " ").split() if typed_any else ())
    entered = [drawn for drawn in draws_in(entry.facts) if drawn.source == "entered"]
    if not typed:
        return not entered or any(word.text.startswith("=") for word in split(entry.said.request.line).words)
    dice = [drawn for drawn in entered if isinstance(drawn, DiceRolled) and drawn.dice]
    dice = [drawn for drawn in dice if not {FATE, 100}.intersection(drawn.dice)]
    if len(dice) < len(entered) or not all(word.isascii() and word.isdigit() and word[0] != "0" for word in typed):
        return True
    return Counter(str(face) for drawn in dice for face in drawn.faces) == typed
