"""The entries that a reader of an audit should look at, though they break no rule."""

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.value import Value
from rollbook.domain.log.commands import Cut, RenewKeys, Ruling, TakeSeat, Unseat
from rollbook.domain.log.corrections.rulings import all_disputes
from rollbook.domain.log.entry import Amend, Ask, Entry, draws_in, mend_in
from rollbook.domain.log.events import EntryPlaced, EntryRestored, EntryVoided, RollRepeated
from rollbook.domain.log.hidden_index import changed_by_hand
from rollbook.domain.log.ledger import ABOUT_THE_LOG, Ledger
from rollbook.domain.log.seats.joint import crossed_with
from rollbook.domain.table.commands import Command
from rollbook.domain.views.entries import Teller
from rollbook.infrastructure.audit.rerolls import rolled_again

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
    game_changes: tuple[Noted, ...] = ()
    """How a game from a file differs from that of the evening before."""
    rerolls: tuple[NotedUndo, ...] = ()
    """Those that were played, each with the roll that took its place."""


def to_look_at(teller: Teller) -> ToLookAt:
    ledger = teller.ledger
    repeats = rolled_again(ledger)
    about_the_log = [entry for entry in ledger.entries if type(entry.said.command) in ABOUT_THE_LOG]
    late = [entry for entry in ledger.entries if mend_in(entry)]
    on_sheets = ledger.entries if ledger.sheets.was_used else ()

    def text(entry: Entry) -> str:
        first = ledger.entry(entry.subject) if isinstance(entry.said.command, Amend) else entry
        line = teller.line(entry)
        if ledger.changed_by(first.number):
            line = tr("{entry}  (first read: {facts})", entry=line, facts=teller.sentences.of_facts(first.facts))
        return line

    def noted(entry: Entry) -> Noted:
        return Noted(entry.number, text(entry))

    def undo(entry: Entry) -> NotedUndo:
        again = repeats.get(entry.number)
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
        return [entry for entry in about_the_log if type(entry.said.command) in kinds]

    return ToLookAt(
        undone=tuple(
            undo(entry) for entry in map(ledger.entry, filter(ledger.is_undone, ledger.voided)) if entry.source
        ),
        amendments=(
            *map(amendment, made_by(Amend)),
            *(NotedAmendment(each.number, text(each), False, False) for each in late),
        ),
        rulings=tuple(map(noted, made_by(Ruling))),
        cuts=tuple(map(noted, made_by(Cut))),
        disputes=tuple(
            NotedDispute(each.dispute.number, text(each.dispute), each.ruling is None) for each in all_disputes(ledger)
        ),
        sheet_changes=tuple(noted(entry) for entry in on_sheets if _changes_a_sheet(ledger, entry)),
        forgotten=tuple(noted(entry) for entry in ledger.entries if entry.said.after is not None),
        seats=tuple(map(noted, made_by(TakeSeat, Unseat, RenewKeys))),
        withdrawn_calls=tuple(noted(entry) for entry in made_by(Ask) if ledger.is_voided(entry.number)),
        crossings=tuple(crossing(entry) for entry in ledger.entries if entry.said.request and crossed_with(entry)),
        rerolls=tuple(
            NotedUndo(entry.number, text(entry), noted(ledger.entry(again)))
            for entry in map(ledger.entry, ledger.voided)
            if (again := ledger.repeated_at(entry.number))
        ),
        game_changes=(Noted(1, changed),) if (changed := teller.sentences.of_facts(ledger.game.definition)) else (),
    )


def _changes_a_sheet(ledger: Ledger, entry: Entry) -> bool:
    """By hand, or by correcting what was written there. Only the add, and damage and healing in their turn, do not."""
    if entry.seal and changed_by_hand(entry.facts, entry.seal.sheets):
        return True
    corrected = [part.entry for part in entry.restated if part.seal and part.seal.sheets]
    for fact in entry.facts:
        if isinstance(fact, EntryVoided | EntryRestored | RollRepeated):
            corrected.append(ledger.entry(fact.entry).subject)
        elif isinstance(fact, EntryPlaced):
            corrected.append(entry.number)
    return any(ledger.sheets.wrote_on_hidden(number, entry.number) for number in corrected)


def _roller_changed(ledger: Ledger, amendment: Entry) -> bool:
    first = {drawn.side: drawn.who for drawn in draws_in(ledger.entry(amendment.subject).facts)}
    return any(first.get(drawn.side, drawn.who) != drawn.who for drawn in draws_in(amendment.amended_facts))
