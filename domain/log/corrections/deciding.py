"""`undo`, `redo`, `amend`, `--on` and `--after`. Nothing is erased: a correction is one more entry."""

from collections.abc import Sequence
from functools import partial

from rollbook.domain.chance.chance import FromSeed
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import tr, translatable
from rollbook.domain.kernel.refusal import FacesMustStay, NeedsDraw, NotOnRecord, Refusal
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.log import versions
from rollbook.domain.log.commands import Decline, Propose, Ruling, SealedLine, SecretLine, Undo
from rollbook.domain.log.corrections.rejudge import ChangedResult, Rejudged, rejudge, rejudge_from
from rollbook.domain.log.corrections.revision import Revision
from rollbook.domain.log.entry import Amend, Ask, Entry, Facts, Mend, Seal, Statement, draws_in, is_spoiled, mend_in
from rollbook.domain.log.events import EntryAmended, EntryPlaced, EntryRestored, EntryVoided, RollRepeated
from rollbook.domain.log.ledger import NOT_UNDOABLE, Ledger
from rollbook.domain.log.playing import Played
from rollbook.domain.log.secrecy.given import redrawn
from rollbook.domain.table.commands import Add
from rollbook.domain.table.evolve import evolve
from rollbook.domain.table.results import last_result


class _Obstacles(Value):
    """The two messages for an entry that a correction cannot touch."""

    undone: str
    not_play: str


_UNDOING = _Obstacles(
    translatable("Entry {entry} was undone at entry {undo}, so it cannot be undone."),
    translatable("Entry {entry} is part of the record's own keeping, not of play, and cannot be undone."),
)
_AMENDING = _Obstacles(
    translatable("Entry {entry} was undone at entry {undo}, so it cannot be amended."),
    translatable("Entry {entry} is part of the record's own keeping, not of play, and cannot be amended."),
)
_PLAYING_ON = _Obstacles(
    translatable("Entry {entry} was undone at entry {undo}, so it cannot be played on."),
    translatable("Entry {entry} is part of the record's own keeping, not of play, and cannot be played on."),
)
_KEEP_SECRECY = {
    "secret": translatable("An amendment cannot change what is secret. Keep --secret on the line."),
    "hidden": translatable("An amendment cannot change what is secret. Keep hidden= on the line."),
    None: translatable("An amendment cannot change what is secret. Leave --secret and hidden= off the line."),
}


class Correction(Value):
    facts: Facts
    replayed: Rejudged
    """What becomes of the entries that it touches, and of those played after them."""
    seal: Seal | None = None
    """For the hidden sheets that its own line rests on."""


class Unconfirmed(Refusal):
    """A correction would change later results, and `--rejudge` was not given."""

    def __init__(self, changes: list[ChangedResult]) -> None:
        super().__init__(tr("That would change later results."))
        self.changes = changes


def is_undoable(ledger: Ledger, number: int) -> bool:
    return _can_be_undone(ledger, number) and not ledger.is_voided(number)


def _can_be_undone(ledger: Ledger, number: int) -> bool:
    return type(ledger.entry(number).said.command) not in NOT_UNDOABLE and not ledger.is_undone(number)


def latest_undoable(ledger: Ledger) -> int | None:
    return next((number for number in range(ledger.last, 1, -1) if is_undoable(ledger, number)), None)


def last_line(ledger: Ledger) -> list[int]:
    """What a bare `undo` takes back: the latest entry, with the others in force that its line made."""
    if (latest := latest_undoable(ledger)) is None:
        return []
    first = ledger.entry(latest).said.batch if ledger.start.rules_version >= versions.WHOLE_LINES_SINCE else None
    return [number for number in range(first or latest, latest + 1) if not ledger.is_voided(number)]


def undo(ledger: Ledger, command: Undo, said: Statement, base: Revision) -> Correction:
    """Each correction is given a `base`, which has any faces for `--draw`, and in an audit the entry on record."""
    latest, confirmed = latest_undoable(ledger), True
    if command.to is not None:
        after = range(ledger.entry(command.to).number + 1, ledger.last + 1)
        numbers = [number for number in after if _can_be_undone(ledger, number)]
    elif command.entry is not None:
        _check_in_play(ledger, command.entry, _UNDOING)
        numbers = [command.entry, *(each.number for each in ledger.amendments(command.entry))]
        confirmed = said.rejudge or command.entry == latest
    else:
        numbers = last_line(ledger)
    if not numbers:
        raise Refusal(
            tr("There is nothing to undo after entry {entry}.", entry=command.to)
            if command.to
            else tr("There is nothing to undo.")
        )
    for number in numbers:
        if (answer := ledger.calls.answer_to(number) or ledger.proposals.answer_to(number)) and answer not in numbers:
            raise Refusal(
                tr("Call {entry} was answered at entry {answer}. Undo that first.", entry=number, answer=answer)
            )
    _check_no_mend_rests_on(ledger, numbers)
    replayed = rejudge(ledger, replace(base, void=frozenset(numbers)))
    return _correction(
        ledger, base, [*map(EntryVoided, numbers)], replayed, confirmed, ledger.entry(numbers[0]).subject
    )


def _check_no_mend_rests_on(ledger: Ledger, numbers: Sequence[int]) -> None:
    """Each late correction is the difference from the one before it."""
    for number in numbers:
        if mend := mend_in(ledger.entry(number)):
            for later in reversed(ledger.entries[number:]):
                other = mend_in(later)
                is_left = later.number not in numbers and not ledger.is_voided(later.number)
                if other and other.session == mend.session and is_left:
                    raise Refusal(
                        tr("Entry {entry} mends {name} further. Undo that first.", entry=later.number, name=mend.name)
                    )


def redo(ledger: Ledger, base: Revision) -> Correction:
    if ledger.redoable is None:
        raise Refusal(tr("There is nothing to redo: it reverses an undo only until play goes on."))
    numbers = [fact.entry for fact in ledger.redoable.facts if isinstance(fact, EntryVoided)]
    replayed = rejudge(ledger, replace(base, restore=frozenset(numbers)))
    return _correction(ledger, base, [*map(EntryRestored, numbers)], replayed, True)


def ruled(ledger: Ledger, command: Ruling, given: Facts, base: Revision) -> Correction:
    """It is the GM's word, so it needs no `--rejudge`."""
    return _correction(ledger, base, list(given), rejudge(ledger, replace(base, ruling=command)), True, command.entry)


def amendable(ledger: Ledger, number: int) -> Entry:
    _check_in_play(ledger, number, _AMENDING)
    if ledger.table.origin:
        raise Refusal(tr("That evening was imported from {tool}, so it is not judged again.", tool=ledger.table.origin))
    match ledger.entry(number).said.command:
        case Amend(entry):
            raise Refusal(
                tr("Entry {number} is itself an amendment. Type: amend {entry} LINE", number=number, entry=entry)
            )
        case Ask():
            raise Refusal(tr("Entry {number} is a call. Withdraw it with undo {number}, and ask again.", number=number))
        case Mend():
            raise Refusal(tr("Entry {number} mends an earlier evening. Undo it, and mend that again.", number=number))
        case Propose() | Decline():
            raise Refusal(tr("Entry {number} is a proposal, or its refusal, and plays nothing.", number=number))
        case _ if is_spoiled(ledger.entry(number)):
            raise Refusal(tr("Entry {number} has no faces to keep. Roll again.", number=number))
        case Ruling(entry):
            raise Refusal(
                tr(
                    "Entry {number} is a ruling. Undo it, or give another: ruling {entry} success",
                    number=number,
                    entry=entry,
                )
            )
    return ledger.entry(number)


def check_secrecy(ledger: Ledger, command: Amend) -> None:
    secrecy = amendable(ledger, command.entry).said.secrecy
    may_be_public = ledger.start.rules_version >= versions.OPEN_AMENDMENTS_SINCE
    made_public = may_be_public and not ledger.secrecy(command.entry) and not command.said.secrecy
    if command.said.secrecy != secrecy and not made_public:
        raise Refusal(tr(_KEEP_SECRECY[secrecy]))
    was, now = ledger.said(command.entry).command, command.said.command
    if isinstance(was, Add) and isinstance(now, Add):
        stayed = {each.id for each in was.newcomers} & {each.id for each in now.newcomers}
        named = {each.id for each in was.newcomers if not each.unseen}
        if (now.hidden_sheets & stayed) - was.hidden_sheets or named & {
            each.id for each in now.newcomers if each.unseen
        }:
            raise Refusal(
                tr("Players have seen that already. Leave --secret off the line, or undo it and add another.")
            )
        if opened := (was.hidden_sheets & stayed) - now.hidden_sheets - ledger.sheets.revealed:
            name = ledger.names[min(opened)]
            raise Refusal(tr("{name}'s sheet is hidden, and that line would open it. First: reveal {name}", name=name))


def amend(ledger: Ledger, command: Amend, said: Statement, base: Revision) -> Correction:
    recorded = base.recorded
    check_secrecy(ledger, command)
    try:
        replayed = _amended(ledger, replace(base, amend=command))
    except Refusal:
        if recorded is None and _only_lacks_faces(ledger, command):
            raise NeedsDraw(
                tr(
                    "That line needs a face that is not on record. "
                    "To keep the recorded faces and generate only those that are missing, add --draw."
                )
            ) from None
        raise
    drawn, restated = replayed.drawn, next(part for part in replayed.restated if part.entry == command.entry)
    if recorded and isinstance(command.said.command, SealedLine) and base.more:
        drawn = redrawn(
            ledger.game.rules, tuple(draws_in(recorded.own_facts)), ledger.table_for(command.entry), base.more
        )
    is_needed = drawn or replayed.added or (base.on_trust and recorded and recorded.faces_added)
    if command.draw and not is_needed and not isinstance(command.said.command, SecretLine):
        raise Refusal(tr("That line lacks no face. Leave out --draw."))
    if command.said.on is not None and ledger.start.rules_version >= versions.AMENDED_PLAYS_CHECKED_SINCE:
        _check_played_on(restated.facts, command.said.on)
    return _correction(ledger, base, [EntryAmended(command.entry), *drawn], replayed, said.rejudge, command.entry)


def _amended(ledger: Ledger, revision: Revision) -> Rejudged:
    replayed = rejudge(ledger, revision)
    for change in replayed.changes:
        if change.refusal and revision.amends(change.entry):
            raise change.refusal
    return replayed


def _only_lacks_faces(ledger: Ledger, command: Amend) -> bool:
    """Whether `--draw` would help. It is tried with a blank seed, which tells nothing of the faces to come."""
    if command.draw or command.said.faces or ledger.start.rules_version < versions.DRAWN_AMENDMENTS_SINCE:
        return False
    trial = FromSeed(bytes(32), ledger.lanes.mix, partial(ledger.lanes.address, "table"))
    try:
        return bool(_amended(ledger, Revision(amend=command, more=trial)).drawn)
    except Refusal:
        return False


def moment_of(ledger: Ledger, roll: int) -> int:
    """The position in play at which a roll was last open."""
    _check_in_play(ledger, roll, _PLAYING_ON)
    open_rolls = ledger.game.rules.open_rolls
    position = ledger.position(roll) + 1 if ledger.is_play(roll) else 0
    if roll not in open_rolls(ledger.table_before(position).game):
        raise Refusal(tr("Entry {roll} is not a check that can be played on.", roll=roll))
    while position < ledger.play_count and roll in open_rolls(ledger.table_before(position + 1).game):
        position += 1
    return position


def position_after(ledger: Ledger, number: int) -> int:
    """Where a line goes that was forgotten after an entry: behind any others that were forgotten there."""
    play = next(each for each in range(ledger.entry(number).number, 0, -1) if ledger.is_play(each))
    position = ledger.position(play) + 1
    while position < ledger.play_count and ledger.played_at(position).said.after == number:
        position += 1
    return position


def placed(ledger: Ledger, said: Statement, played: Played, position: int, base: Revision) -> Correction:
    """A line put at an earlier position in play. All that follows it is judged again."""
    if said.on is not None:
        _check_played_on(played.facts, said.on)
    table = evolve(ledger.game.rules, replace(ledger.table_before(position), entry=ledger.last + 1), played.facts)
    repeats = said.repeat.entry if said.repeat else 0
    replayed = rejudge_from(ledger, replace(base, played=played.facts, repeats=repeats), position, table)
    facts = [
        EntryPlaced(ledger.played_at(position - 1).number),
        *[RollRepeated(repeats)] * bool(repeats),
        *played.facts,
    ]
    return replace(_correction(ledger, base, facts, replayed, said.rejudge or bool(repeats)), seal=played.seal)


def _check_played_on(facts: Facts, roll: int) -> None:
    if (result := last_result(facts)) is None or result.roll != roll:
        raise Refusal(tr("That is not played on a check, so it takes no --on."))


def _check_in_play(ledger: Ledger, number: int, obstacles: _Obstacles) -> None:
    if later := ledger.repeated_at(number):
        raise Refusal(
            tr("Entry {entry} was rolled again at entry {later}. Undo that first.", entry=number, later=later)
        )
    if ledger.is_voided(number):
        raise Refusal(tr(obstacles.undone, entry=number, undo=ledger.voided_by(number)))
    if not is_undoable(ledger, number):
        raise Refusal(tr(obstacles.not_play, entry=number))


def _correction(
    ledger: Ledger, base: Revision, facts: list[Event], replayed: Rejudged, confirmed: bool, own: int = 0
) -> Correction:
    """Refuses if an entry would become impossible, or if a result other than `own` would change unconfirmed."""
    for change in replayed.changes:
        if isinstance(change.refusal, NotOnRecord | FacesMustStay) and _could_draw(ledger, base, change.entry):
            raise NeedsDraw(
                tr(
                    "Entry {entry} would then need dice that were never rolled. To roll them, add --draw.",
                    entry=change.entry,
                )
            )
        if change.refusal:
            # A refusal that ends in a line to type has no full stop.
            problem = str(change.refusal)
            if not problem.endswith((".", "?")):
                problem += "."
            raise Refusal(
                tr(
                    "That would make entry {entry} impossible. {problem} Undo or amend {entry} first.",
                    entry=change.entry,
                    problem=problem,
                )
            )
    own = ledger.first_try(own)
    later = [
        each for each in replayed.changes if own not in (ledger.first_try(each.entry), _tied_to(ledger, each.entry))
    ]
    if later and not confirmed:
        raise Unconfirmed(later)
    added = replayed.added
    if base.on_trust and base.more and (recorded := base.recorded):
        table = replayed.table or ledger.table
        added = redrawn(ledger.game.rules, recorded.facts[len(recorded.own_facts) :], table, base.more, tuple(facts))
    return Correction((*facts, *added), replayed)


def _could_draw(ledger: Ledger, base: Revision, number: int) -> bool:
    is_open = not ledger.entry(number).said.secrecy
    return base.more is None and is_open and ledger.start.rules_version >= versions.CONSEQUENCES_SINCE


def _tied_to(ledger: Ledger, number: int) -> int | None:
    tie = ledger.entry(number).said.tie
    return ledger.first_try(tie.entry) if tie else None
