"""`undo`, `redo`, `amend` and `--on`. Nothing is erased: a correction is one more entry."""

from rollbook.domain.chance.chance import Chance, OnRecord
from rollbook.domain.event import Event
from rollbook.domain.log.commands import Ruling, Undo
from rollbook.domain.log.entry import Amend, Entry, Facts, Statement
from rollbook.domain.log.events import EntryAmended, EntryPlaced, EntryRestored, EntryVoided
from rollbook.domain.log.ledger import NOT_UNDOABLE, Ledger
from rollbook.domain.log.rejudge import ChangedResult, Plan, Rejudged, decide_said, rejudge, rejudge_from
from rollbook.domain.refusal import Refusal
from rollbook.domain.table.evolve import evolve
from rollbook.domain.table.results import last_result
from rollbook.domain.value import Value, replace


class Correction(Value):
    facts: Facts
    rejudged: Rejudged


class Unconfirmed(Refusal):
    """A correction would change later results, and `--rejudge` was not given."""

    def __init__(self, changes: list[ChangedResult]) -> None:
        super().__init__("That would change later results.")
        self.changes = changes


def is_undoable(ledger: Ledger, number: int) -> bool:
    return type(ledger.entry(number).said.command) not in NOT_UNDOABLE and not ledger.is_voided(number)


def latest_undoable(ledger: Ledger) -> int | None:
    return next((number for number in range(ledger.last, 1, -1) if is_undoable(ledger, number)), None)


def undo(ledger: Ledger, command: Undo, said: Statement) -> Correction:
    latest, confirmed = latest_undoable(ledger), True
    if command.to is not None:
        after = range(ledger.entry(command.to).number + 1, ledger.last + 1)
        numbers = [number for number in after if is_undoable(ledger, number)]
    elif command.entry is not None:
        _check_game_entry(ledger, command.entry, "undone")
        numbers = [command.entry, *(each.number for each in ledger.amendments(command.entry))]
        confirmed = said.rejudge or command.entry == latest
    else:
        numbers = [latest] if latest else []
    if not numbers:
        raise Refusal("There is nothing to undo" + (f" after entry {command.to}." if command.to else "."))
    rejudged = rejudge(ledger, Plan(void=frozenset(numbers)))
    return _checked([*map(EntryVoided, numbers)], rejudged, confirmed, ledger.entry(numbers[0]).subject)


def redo(ledger: Ledger) -> Correction:
    if ledger.redoable is None:
        raise Refusal("There is nothing to redo: it reverses an undo only until play goes on.")
    numbers = [fact.entry for fact in ledger.redoable.facts if isinstance(fact, EntryVoided)]
    return _checked([*map(EntryRestored, numbers)], rejudge(ledger, Plan(restore=frozenset(numbers))), True)


def amendable(ledger: Ledger, number: int) -> Entry:
    _check_game_entry(ledger, number, "amended")
    match ledger.entry(number).said.command:
        case Amend(entry):
            raise Refusal(f"Entry {number} is itself an amendment. Type: amend {entry} LINE")
        case Ruling(entry):
            raise Refusal(f"Entry {number} is a ruling. Undo it, or give another: ruling {entry} success")
    return ledger.entry(number)


def check_secrecy(ledger: Ledger, command: Amend) -> None:
    secrecy = amendable(ledger, command.entry).said.secrecy
    if command.said.secrecy != secrecy:
        hint = {
            "secret": "Keep --secret on",
            "hidden": "Keep hidden= on",
            None: "Leave --secret and hidden= off",
        }
        raise Refusal(f"An amendment cannot change what is secret. {hint[secrecy]} the line.")


def amend(ledger: Ledger, command: Amend, said: Statement) -> Correction:
    check_secrecy(ledger, command)
    rejudged = rejudge(ledger, Plan(amend=command))
    for change in rejudged.changes:
        if change.entry == command.entry and change.refusal:
            raise change.refusal
    return _checked([EntryAmended(command.entry)], rejudged, said.rejudge, command.entry)


def moment_of(ledger: Ledger, roll: int) -> int:
    """The position in play at which a roll was last open."""
    _check_game_entry(ledger, roll, "played on")
    open_roll = ledger.game.rules.open_roll
    position = ledger.position(roll) + 1 if ledger.is_play(roll) else 0
    if open_roll(ledger.table_before(position).game) != roll:
        raise Refusal(f"Entry {roll} is not a check that can be played on.")
    while position < ledger.play_count and open_roll(ledger.table_before(position + 1).game) == roll:
        position += 1
    return position


def play_earlier(ledger: Ledger, said: Statement, position: int) -> Correction:
    table = replace(ledger.table_before(position), entry=ledger.last + 1)
    facts = decide_said(ledger, table, said, Chance(OnRecord(()), said.faces))
    result = last_result(facts)
    if result is None or result.roll != said.on:
        raise Refusal("That is not played on a check, so it takes no --on.")
    rejudged = rejudge_from(ledger, Plan(), position, evolve(ledger.game.rules, table, facts))
    return _checked([EntryPlaced(ledger.played_at(position - 1).number), *facts], rejudged, said.rejudge)


def _check_game_entry(ledger: Ledger, number: int, done: str) -> None:
    if ledger.is_voided(number):
        raise Refusal(f"Entry {number} was undone at entry {ledger.voided_by(number)}, so it cannot be {done}.")
    if not is_undoable(ledger, number):
        raise Refusal(f"Entry {number} is part of the record's own keeping, not of play, and cannot be {done}.")


def _checked(facts: list[Event], rejudged: Rejudged, confirmed: bool, own: int = 0) -> Correction:
    for change in rejudged.changes:
        if change.refusal:
            raise Refusal(
                f"That would make entry {change.entry} impossible. {change.refusal} Undo or amend {change.entry} first."
            )
    later = [change for change in rejudged.changes if change.entry != own]
    if later and not confirmed:
        raise Unconfirmed(later)
    return Correction(tuple(facts), rejudged)
