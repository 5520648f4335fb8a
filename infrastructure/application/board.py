"""A session as the GM's screen shows it. It looks at the table and the latest entries, however long the log is."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.text import joined
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.language.forms import forms
from rollbook.domain.language.tweaks import Piece, pieces
from rollbook.domain.log.commands import Dispute
from rollbook.domain.log.corrections.deciding import amendable, is_undoable, latest_undoable
from rollbook.domain.log.corrections.rulings import (
    current_result,
    disputes_of,
    grades_for,
    judged_rolls,
    on_whom,
    roll_behind,
)
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.seats.seating import pass_for
from rollbook.domain.log.secrecy.reveal import fallen, has_more_to_reveal
from rollbook.domain.protocol.buttons import Choice, Form
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.syntax.line import quote
from rollbook.domain.table.hidden import hides_monsters
from rollbook.domain.table.house_rules import house_rules
from rollbook.domain.table.results import OUTCOMES, Outcome, Resolved, RollResolved
from rollbook.domain.table.state import GM, THE_GM
from rollbook.domain.views.controls import Chosen, chosen, who_is_up
from rollbook.domain.views.entries import EntryView, Teller
from rollbook.domain.views.explanation import Section, explain
from rollbook.domain.views.marks import CROWDED
from rollbook.domain.views.repeats import repeat_forms
from rollbook.domain.views.rolls import roll_view
from rollbook.domain.views.table import TableView, table_view
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.sessions import Sessions
from rollbook.infrastructure.logformat.session import Session, heading_of

STORY = 40
"""How many entries are shown at once."""


class Focus(Value):
    """What the GM is looking at. Whatever is not in the session is passed over."""

    who: tuple[int, ...] = ()
    entry: int | None = None
    until: int | None = None
    """The last entry of the story that is shown, if not the latest."""
    after: int | None = None
    """The entry after which something forgotten is being put in."""
    seat: int | None = None


class OpenDispute(Value):
    entry: int
    """The one that is disputed."""
    by: str
    why: str


class Examined(Value):
    """One entry, with what can still be done about it."""

    entry: EntryView
    sections: tuple[Section, ...]
    subject: int
    """The roll or line that it is about, which may be itself."""
    disputes: tuple[OpenDispute, ...]
    pieces: tuple[Piece, ...]
    """Its line as it now stands. Empty if it cannot be amended."""
    is_roll: bool
    verdicts: Mapping[str, Outcome]
    """The outcomes or grades that it could be ruled, best first."""
    forms: tuple[Form, ...]
    """For rolling it again, and for mending what its line does not hold."""
    rolls: tuple[Choice, ...]
    """For an action with several rolls to rule on, each one's heading and the words that pick it."""
    is_play: bool
    can_undo: bool
    can_reveal: bool
    evening: str = ""
    """What goes before its number on a line, if it is of an earlier evening."""


class Board(Value):
    heading: str
    game: AnyGame
    table: TableView
    forms: tuple[Form, ...]
    """The table's, whoever is chosen."""
    house_rules: Mapping[str, tuple[str, ...]]
    """Every one that the game has, with the words that it takes."""
    hides_monsters: bool
    is_imported: bool
    fallen: tuple[str, ...]
    """Those with a hidden sheet who are down or removed."""
    has_secrets: bool
    disputes: tuple[OpenDispute, ...]
    story: tuple[EntryView, ...]
    """Newest first."""
    undoes: str
    """What a bare `undo` would take back, if anything."""
    undo_to: int | None
    """The entry before the last line, if that line made several."""
    can_redo: bool
    chosen: Chosen
    up: int | None
    """Who is to act now."""
    seat_pass: str
    """That of the seat which the GM has asked about."""
    examined: Examined | None
    warnings: tuple[str, ...]


def board_of(sessions: Sessions, access: Access, focus: Focus) -> Board:
    with sessions.reading(access) as session:
        return board(session, focus)


def board(session: Session, focus: Focus) -> Board:
    ledger, teller = session.ledger, Teller(session.ledger)
    game, table = ledger.game, table_view(ledger)
    until, latest = min(focus.until or ledger.last, ledger.last), latest_undoable(ledger)
    return Board(
        heading=heading_of(ledger, session.name),
        game=game,
        table=table,
        forms=tuple(forms(game, ledger.table, [THE_GM])),
        house_rules={name: rule.words for name, rule in house_rules(game.rules).items()},
        hides_monsters=hides_monsters(ledger.table),
        is_imported=bool(ledger.table.origin),
        fallen=tuple(teller.names[who] for who in fallen(ledger)),
        has_secrets=table.ended and has_more_to_reveal(ledger),
        disputes=_open_disputes(teller, ledger.subjects),
        story=tuple(teller.tell(ledger.entry(number)) for number in range(until, max(0, until - STORY), -1)),
        undoes=teller.tell(ledger.entry(latest)).numbered.strip() if latest else "",
        undo_to=batch - 1 if (batch := ledger.entries[-1].said.batch) else None,
        can_redo=ledger.redoable is not None,
        chosen=chosen(
            ledger,
            [each for each in table.characters if each.who in focus.who and not (each.removed and each.npc)],
            focus.after,
        ),
        up=who_is_up(ledger, table.characters),
        seat_pass=pass_for(seat, session.seeds) if (seat := ledger.seats.taken.get(focus.seat or GM)) else "",
        examined=_examined(teller, focus.entry) if focus.entry and focus.entry <= ledger.last else None,
        warnings=tuple(session.warnings),
    )


def examined_in(sessions: Sessions, access: Access, number: int) -> Examined | None:
    """An entry of an earlier evening."""
    mended = sessions.mended(access)
    with sessions.reading(access) as session:
        if number > session.count:
            return None
        found = _examined(Teller(session.ledger, mended=mended), number)
        return replace(found, forms=(), can_undo=is_undoable(session.ledger, number), evening=f"{quote(session.name)}:")


def _open_disputes(teller: Teller, subjects: Iterable[int]) -> tuple[OpenDispute, ...]:
    ledger, found = teller.ledger, []
    for number in subjects:
        if len(ledger.about(number)) == len(ledger.plays_on(number)):
            continue
        for each in disputes_of(ledger, number, CROWDED):
            if each.ruling is None and isinstance(command := each.dispute.said.command, Dispute):
                by = "" if command.by is None else teller.names[command.by]
                found.append(OpenDispute(number, by, each.dispute.said.why))
    return tuple(found)


def _examined(teller: Teller, number: int) -> Examined:
    ledger, entry = teller.ledger, teller.ledger.entry(number)
    subject = roll_behind(ledger, number)
    now = None if ledger.is_voided(subject) else current_result(ledger, subject)
    changeable = _pieces(ledger, number)
    return Examined(
        entry=teller.tell(entry),
        sections=tuple(explain(teller, number, CROWDED)),
        subject=subject,
        disputes=_open_disputes(teller, [subject]),
        pieces=changeable,
        is_roll=now is not None,
        verdicts=_verdicts(ledger, now.result) if now else {},
        forms=(*(_mending(ledger, number) if changeable else ()), *(repeat_forms(ledger, subject) if now else ())),
        rolls=_rolls_to_rule_on(teller, subject) if now else (),
        is_play=number > 1 and ledger.is_play(subject),
        can_undo=not ledger.table.ended and is_undoable(ledger, number),
        can_reveal=ledger.secrecy(entry.subject) is not None,
    )


def _mending(ledger: Ledger, number: int) -> list[Form]:
    played = (number, ledger.said(number).command, ledger.facts(number), ledger.names)
    return [] if ledger.table.ended else [form for each in ledger.game.all_buttons for form in each.mending(*played)]


def _verdicts(ledger: Ledger, result: Resolved) -> Mapping[str, Outcome]:
    has_bands = isinstance(result, RollResolved) and result.success_at is not None
    return grades_for(ledger, result) or {each: each for each in OUTCOMES if has_bands or each != "partial"}


def _rolls_to_rule_on(teller: Teller, number: int) -> tuple[Choice, ...]:
    ledger, names = teller.ledger, teller.names
    found = []
    for _, roll in judged_rolls(ledger.facts(number)):
        view, kind = roll_view(ledger.game, roll, names), roll.kind if isinstance(roll, RollResolved) else ""
        found.append(Choice(joined(" ", [view.heading, view.target]), f"{quote(names[on_whom(roll)])} {kind}"))
    return tuple(found) if len(found) > 1 else ()


def _pieces(ledger: Ledger, number: int) -> tuple[Piece, ...]:
    with suppress(Refusal):
        line = ledger.said(amendable(ledger, number).number).line.replace(" --rejudge", "")
        return tuple(pieces(ledger.game, ledger.table_for(number), line))
    return ()
