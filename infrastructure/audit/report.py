"""What an audit has to say, beyond pass or fail: what to look at, and what it could not check."""

from collections.abc import Iterator

from rollbook.domain.chance.generated import FIRST_MIX
from rollbook.domain.log.commands import Concealed, Cut, RenewKeys, Ruling, TakeSeat, Unseat
from rollbook.domain.log.entry import Amend, Ask, Entry, draws_in
from rollbook.domain.log.events import EntryPlaced, EntryRestored, EntryVoided
from rollbook.domain.log.joint import crossed_with
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.receipts import receipt_of
from rollbook.domain.log.rulings import all_disputes
from rollbook.domain.log.screen import changed_by_hand
from rollbook.domain.messages import listed, tr, trn
from rollbook.domain.table.commands import Command
from rollbook.domain.table.results import last_result
from rollbook.domain.value import Value, replace
from rollbook.domain.views.rolls import RollCounts, count_rolls
from rollbook.domain.views.story import Teller, entries_text
from rollbook.domain.views.unopened import Unopened, unopened
from rollbook.domain.views.warnings import guessable_warning
from rollbook.infrastructure.audit.checks import Audit
from rollbook.infrastructure.audit.receipts import ReceiptGiven, receipt_given
from rollbook.infrastructure.audit.replay import Aspect, Finding, Status
from rollbook.infrastructure.logformat.witness import Witness

ASPECTS: tuple[Aspect, ...] = ("chain", "receipts", "rules", "dice")
_NEAR = 50
"""How far after an undone roll its replacement is looked for."""


_MOST_CROSSED = 10


class Noted(Value):
    """An entry that a reader of the audit should look at."""

    entry: int
    text: str


class NotedUndo(Noted):
    replaced_by: Noted | None


class NotedAmendment(Noted):
    roller_changed: bool
    drew: bool
    """Whether it generated faces that the first line lacked."""


class NotedDispute(Noted):
    open: bool


class NotedCrossing(Noted):
    """A joint roll, with the entries that its seat had not seen when it rolled."""

    crossed: tuple[int, ...]
    by_gm: tuple[Noted, ...]
    """The latest of them that the GM made."""


class ToLookAt(Value):
    undone: tuple[NotedUndo, ...]
    amendments: tuple[NotedAmendment, ...]
    rulings: tuple[Noted, ...]
    cuts: tuple[Noted, ...]
    disputes: tuple[NotedDispute, ...]
    sheet_changes: tuple[Noted, ...]
    """Changes to a sheet while it was hidden."""
    forgotten: tuple[Noted, ...]
    """Lines recorded with `--after`."""
    seats: tuple[Noted, ...] = ()
    withdrawn_calls: tuple[Noted, ...] = ()
    crossings: tuple[NotedCrossing, ...] = ()


class Report(Value):
    ok: bool
    session: str | None
    entries: int
    receipt: str | None
    statuses: tuple[tuple[Aspect, Status], ...]
    first_bad_entry: int | None
    findings: tuple[Finding, ...]
    receipts_given: tuple[ReceiptGiven, ...]
    rolls: RollCounts
    to_look_at: ToLookAt
    sealed_entries: tuple[int, ...]
    unchecked_entries: tuple[int, ...]
    """The sealed entries, and those with a sealed part that bears on one."""
    unchecked_sheets: tuple[str, ...]
    unchecked: tuple[str, ...]
    foreseeable: tuple[int, ...]
    """The rolls whose faces the GM could have known beforehand."""
    witness: Witness | None


def report(audit: Audit) -> Report:
    ledger, sound = audit.ledger, audit.sound_ledger()
    rolls = count_rolls(ledger) if ledger else count_rolls()
    sealed = unopened(ledger.entries if ledger else ())
    statuses = [(aspect, audit.status(aspect)) for aspect in ASPECTS]
    unchecked = list(_unchecked(audit, ledger, rolls, sealed)) if ledger else [tr("Nothing could be replayed.")]
    if audit.page:
        statuses.append(("page", audit.page.status))
        if audit.page.status == "unchecked":
            unchecked.insert(0, audit.page.text)
    return Report(
        ok=audit.ok,
        session=ledger.start.name if ledger else None,
        entries=len(audit.stored.entries),
        receipt=receipt_of(ledger.entries[-1]) if ledger and audit.ok else None,
        statuses=tuple(statuses),
        first_bad_entry=audit.first_bad_entry,
        findings=tuple(replace(each, problem=audit.describe(each)) for each in audit.findings),
        receipts_given=tuple(map(receipt_given, audit.receipts)),
        rolls=rolls,
        to_look_at=_to_look_at(Teller(sound)) if sound else ToLookAt((), (), (), (), (), (), ()),
        sealed_entries=tuple(sorted(sealed.secrets + sealed.on_sheets)),
        unchecked_entries=tuple(sorted(sealed.secrets + sealed.bearing_on_them + sealed.on_sheets)),
        unchecked_sheets=tuple(_unchecked_sheets(ledger, sealed)) if ledger else (),
        unchecked=tuple(unchecked),
        foreseeable=tuple(_foreseeable(ledger)) if ledger else (),
        witness=audit.witness,
    )


def _to_look_at(teller: Teller) -> ToLookAt:
    ledger = teller.ledger

    def text(entry: Entry) -> str:
        first = ledger.entry(entry.subject) if isinstance(entry.said.command, Amend) else entry
        line = teller.tell(entry).line
        if not ledger.changed_by(first.number):
            return line
        return tr("{entry}  (first read: {facts})", entry=line, facts=teller.say(first.facts))

    def noted(entry: Entry) -> Noted:
        return Noted(entry.number, text(entry))

    def undo(entry: Entry) -> NotedUndo:
        again = _replacement(ledger, entry)
        return NotedUndo(entry.number, text(entry), noted(again) if again else None)

    def amendment(entry: Entry) -> NotedAmendment:
        line, command, changed = text(entry), entry.said.command, _roller_changed(ledger, entry)
        if drew := isinstance(command, Amend) and command.draw:
            line = tr("{entry}  [NEW FACES DRAWN]", entry=line)
        if changed:
            line = tr("{entry}  [THE ROLLER CHANGED]", entry=line)
        return NotedAmendment(entry.number, line, changed, drew)

    def crossing(entry: Entry) -> NotedCrossing:
        crossed = crossed_with(entry)
        by_gm = [each for each in map(ledger.entry, crossed) if not each.said.actor]
        return NotedCrossing(entry.number, text(entry), tuple(crossed), tuple(map(noted, by_gm[-_MOST_CROSSED:])))

    def made_by(*kinds: type[Command]) -> list[Entry]:
        return [entry for entry in ledger.entries if type(entry.said.command) in kinds]

    return ToLookAt(
        undone=tuple(undo(entry) for entry in ledger.entries if ledger.is_voided(entry.number) and entry.source),
        amendments=tuple(map(amendment, made_by(Amend))),
        rulings=tuple(map(noted, made_by(Ruling))),
        cuts=tuple(map(noted, made_by(Cut))),
        disputes=tuple(
            NotedDispute(each.dispute.number, text(each.dispute), each.ruling is None) for each in all_disputes(ledger)
        ),
        sheet_changes=tuple(noted(entry) for entry in ledger.entries if _changes_a_sheet(ledger, entry)),
        forgotten=tuple(noted(entry) for entry in ledger.entries if entry.said.after is not None),
        seats=tuple(map(noted, made_by(TakeSeat, Unseat, RenewKeys))),
        withdrawn_calls=tuple(noted(entry) for entry in made_by(Ask) if ledger.is_voided(entry.number)),
        crossings=tuple(crossing(entry) for entry in ledger.entries if entry.said.request and crossed_with(entry)),
    )


def _changes_a_sheet(ledger: Ledger, entry: Entry) -> bool:
    """By hand, or by correcting what was written there. Only the add, and damage and healing in their turn, do not."""
    if not ledger.screen.was_used:
        return False
    if entry.seal and changed_by_hand(entry.facts, entry.seal.sheets):
        return True
    corrected = [part.entry for part in entry.restated if part.seal and part.seal.sheets]
    for fact in entry.facts:
        if isinstance(fact, EntryVoided | EntryRestored):
            corrected.append(ledger.entry(fact.entry).subject)
        elif isinstance(fact, EntryPlaced):
            corrected.append(entry.number)
    return any(ledger.screen.wrote_on_hidden(number, entry.number) for number in corrected)


def _unchecked_sheets(ledger: Ledger, sealed: Unopened) -> list[str]:
    return [ledger.names[who] for who in sorted(ledger.screen.hidden)] if sealed.on_sheets else []


def _replacement(ledger: Ledger, voided: Entry) -> Entry | None:
    """The same roller's next roll after the undo."""

    def roller(entry: Entry) -> int | None:
        result = last_result(entry.facts)
        return result.side.who if result else None

    undo = ledger.voided_by(voided.number) or 0
    return next(
        (each for each in ledger.entries[undo : undo + _NEAR] if each.source and roller(each) == roller(voided)),
        None,
    )


def _roller_changed(ledger: Ledger, amendment: Entry) -> bool:
    first = {drawn.side: drawn.who for drawn in draws_in(ledger.entry(amendment.subject).facts)}
    return any(first.get(drawn.side, drawn.who) != drawn.who for drawn in draws_in(amendment.amended_facts))


def _foreseeable(ledger: Ledger) -> list[int]:
    """Faces from a lane, an amendment's too. Joint ones only where the seed could be guessed."""
    sources = ("generated", "joint") if ledger.start.guessable else ("generated",)

    def is_foreseeable(entry: Entry) -> bool:
        command = entry.said.command
        if isinstance(command, Concealed):
            return command.generated
        return any(drawn.source in sources for drawn in draws_in(entry.facts))

    return [entry.number for entry in ledger.entries if is_foreseeable(entry)]


def _of_joint_dice(ledger: Ledger) -> Iterator[str]:
    if (foreseeable := _foreseeable(ledger)) and not ledger.start.guessable:
        yield tr(
            "The GM could have looked ahead at the rolls that were not joint: {entries}.",
            entries=entries_text(foreseeable),
        )
    yield tr("Nothing is signed, so only a player's own device can tell that it sent the rolls in its name.")


def _unchecked(audit: Audit, ledger: Ledger, rolls: RollCounts, sealed: Unopened) -> Iterator[str]:
    covered = max((each.matches or 0 for each in audit.receipts), default=0)
    if not covered:
        yield tr("No receipt vouches for this log, so a rewritten or shortened one could also pass.")
    elif covered < ledger.last:
        yield tr("No receipt vouches for the entries after {entry}.", entry=covered)
    if audit.witness and (audit.witness.unrecorded or audit.witness.warnings):
        yield tr("What the phone noted is the phone's word. Ask the GM about it.")
    if ledger.start.guessable:
        yield guessable_warning()
    if audit.seeds.table is None and (rolls.generated or not rolls.joint):
        yield tr("Generated faces are taken as given until end reveals the table seed.")
    elif rolls.generated and ledger.lanes.mix == FIRST_MIX:
        yield tr("Nobody cut, so the GM could have tried seeds until one suited.")
    if rolls.generated and not rolls.joint:
        yield tr("The GM could have looked ahead at any roll that was not cut just before it.")
    if rolls.joint:
        yield from _of_joint_dice(ledger)
    by_seats = sum(entry.source == "entered" for entry in ledger.entries if entry.said.actor)
    if by_seats:
        yield trn(
            "Faces typed at a seat ({count} roll) are that player's word.",
            "Faces typed at a seat ({count} rolls) are that player's word.",
            by_seats,
        )
    if rolls.entered > by_seats:
        yield trn(
            "Entered faces ({count} roll) are the GM's word.",
            "Entered faces ({count} rolls) are the GM's word.",
            rolls.entered - by_seats,
        )
    if sealed.secrets:
        yield trn(
            "What is sealed ({count} entry) is unchecked; its outcomes are taken as given.",
            "What is sealed ({count} entries) is unchecked; its outcomes are taken as given.",
            len(sealed.secrets),
        )
    if names := _unchecked_sheets(ledger, sealed):
        yield trn(
            "The hidden sheet of {names} is unchecked until it is revealed. What rests on it is taken as given, "
            "but for the dice: {entries}.",
            "The hidden sheets of {names} are unchecked until they are revealed. What rests on them is taken as "
            "given, but for the dice: {entries}.",
            len(names),
            names=listed(names),
            entries=entries_text(sealed.on_sheets),
        )
    if others := sealed.bearing_on_them:
        yield tr(
            "Sealed only in what bears on those secrets, and hiding no other roll or note: {entries}.",
            entries=entries_text(others),
        )
    opened = (entry for entry in ledger.entries if entry.said.secret and not entry.is_veiled)
    if audit.seeds.screen is None and any(drawn.address for entry in opened for drawn in draws_in(entry.facts)):
        yield tr("The faces of revealed secret rolls are taken as given until reveal all gives the screen seed.")
    if ledger.start.parent and not audit.parent_checked:
        yield tr("What was carried over is unchecked, since the evening before is not at hand.")
