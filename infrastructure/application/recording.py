"""Writing an entry: lock, catch up, decide, append, commit. Only then does anyone see the dice.

The entry is put into words before the commit, so that nothing is left to go wrong after it.
"""

import secrets
import time
from collections.abc import Callable, Sequence
from datetime import datetime

from rollbook.domain.chance.generated import Seeds, seeds_from
from rollbook.domain.kernel.messages import listed, short, tr
from rollbook.domain.kernel.refusal import ConnectionLost, InternalError, MissingFace, Refusal, SpareFaces
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.language.faces import respell_faces
from rollbook.domain.language.new import may_change_game, start_of
from rollbook.domain.language.several import Part, Several, read_or_spread
from rollbook.domain.language.statements import read
from rollbook.domain.log import versions
from rollbook.domain.log.carry_over import fallen_on, left_on, respelt, seats_left
from rollbook.domain.log.commands import Cut, Dispute, End, Start
from rollbook.domain.log.corrections.deciding import Unconfirmed
from rollbook.domain.log.corrections.rulings import current_result
from rollbook.domain.log.decide import Decision, decide_entry
from rollbook.domain.log.entry import Facts, Statement
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.receipts import receipt_of
from rollbook.domain.log.seats.seating import with_keys
from rollbook.domain.log.start import NewSession, first_entry
from rollbook.domain.registry import GameFile, Registry
from rollbook.domain.syntax.cells import Loader, Warn
from rollbook.domain.syntax.line import Line, split
from rollbook.domain.table.prepared import Encounter
from rollbook.domain.table.rules import RULES_VERSION
from rollbook.domain.views import warnings
from rollbook.domain.views.entries import Teller
from rollbook.domain.views.marks import CROWDED
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.confirming import question_before
from rollbook.infrastructure.application.earlier_evenings import check_not_left_behind, with_earlier_evenings
from rollbook.infrastructure.application.entries import change_views, explanation, sheet_changes
from rollbook.infrastructure.application.sessions import Sessions
from rollbook.infrastructure.files.sources import Files, shipped_game
from rollbook.infrastructure.logformat.listings import Listing, find_listing
from rollbook.infrastructure.logformat.session import Session
from rollbook.infrastructure.results import (
    Evidence,
    NeedsConfirmation,
    Recorded,
)


class Submission(Value):
    said: Statement | Line | Encounter
    load: Loader
    expected_entry: int | None
    ask_first: bool


def start(sessions: Sessions, asked: NewSession, files: Files) -> Recorded:
    games, book, doubts = sessions.codec.games, sessions.book, list[str]()
    file = _game_file(games, asked, files, doubts.append)
    listings = book.listings()  # A read also mends a connection that was dropped while idle.
    if asked.after is None:
        begun = opening(sessions, asked, None, file)
    else:
        with sessions.reading(Access(find_listing(listings, asked.after))) as before:
            if before.damage:
                raise Refusal(before.damage.text)
            was = before.ledger.start
            if may_change_game(asked, before.ledger):
                file = file or _game_file(games, replace(asked, after=None), files, doubts.append)
            elif (
                file is None
                and was.rules_version < RULES_VERSION
                and was.system in games.systems
                and games.is_from_file(was.system)
            ):
                file = shipped_game(was.system, doubts.append)
            begun = opening(sessions, asked, (before.id, before.ledger), file, doubts.append)
    with book.cataloguing():
        name = book.free_name(asked.name or time.strftime("%Y-%m-%d"))
        if asked.name and name != asked.name:
            raise Refusal(
                tr("There is already a session called {name}. Choose another name, or: use NAME", name=asked.name)
            )
        session = begun(name, None)
        entry = session.ledger.entry(1)
        if session.ledger.seats.taken:
            from rollbook.infrastructure.files.key_notes import note_receipts

            note_receipts(session.id, receipt_of(entry))
        return _recorded(session.listing, session.ledger, Decision(entry), doubts)


def opening(
    sessions: Sessions,
    asked: NewSession,
    before: tuple[str, Ledger] | None,
    file: GameFile | None,
    warn: Warn = lambda doubt: None,
) -> Callable[[str, datetime | None], Session]:
    """Works out a new session's start. What it gives stores that, under a name and at a time, while cataloguing."""
    seeds = Seeds(secrets.token_bytes(32), secrets.token_bytes(32)) if asked.seed is None else seeds_from(asked.seed)
    game, command = start_of(sessions.codec.games, asked, seeds, before, file)
    carried: Facts = ()
    if before:
        left = respelt(game.rules, _left_by(before[1], warn))
        command, carried = with_keys(command, left, seeds.table or b"", secrets.token_hex(16))

    def begun(name: str, at: datetime | None) -> Session:
        draft = first_entry(game.rules, asked, replace(command, name=name), carried)
        listing = Listing(secrets.token_hex(16), name, command.system, before[0] if before else None)
        sessions.book.enter(listing, seeds)
        session = sessions.blank(Access(listing))
        with sessions.appending(session) as append:
            append(draft, at)
        return session

    return begun


def _left_by(ledger: Ledger, warn: Warn) -> Facts:
    rules, table = ledger.game.rules, ledger.table
    if fallen := fallen_on(rules, table):
        warn(tr("Down, and so left behind: {names}.", names=listed(ledger.names[who] for who in fallen)))
    return (*left_on(rules, table, fallen), *seats_left(ledger))


def _game_file(games: Registry, asked: NewSession, files: Files, warn: Warn) -> GameFile | None:
    """A campaign carries its game on, so a shipped file is read only for a first evening, or for newer rules."""
    if asked.game is not None:
        return files.game(asked.game, warn)
    if asked.system and asked.after is None and games.is_from_file(asked.system):
        return shipped_game(asked.system, warn)
    return None


def submit(sessions: Sessions, access: Access, submission: Submission) -> Recorded:
    if isinstance(submission.said, Line):
        check_not_left_behind(sessions, access, submission.said)
    attempts: list[Recorded] = []
    try:
        recorded = _attempt(sessions, access, submission, attempts)
    except ConnectionLost:
        recorded = _recover(sessions, access, submission, attempts)
    return _with_replay(sessions, access, with_earlier_evenings(sessions, access, recorded))


def _attempt(sessions: Sessions, access: Access, submission: Submission, attempts: list[Recorded]) -> Recorded:
    with sessions.writing(access) as session:
        ledger = session.playable()
        last = ledger.last
        if submission.expected_entry not in (None, last):
            raise Refusal(tr("Another terminal recorded an entry meanwhile, so nothing was written. Type it again."))
        try:
            recorded = _write(sessions, access, session, submission)
        except Unconfirmed as unconfirmed:
            changes = change_views(ledger, unconfirmed.changes)
            raise NeedsConfirmation("rejudge", access.listing.name, last, changes) from None
        attempts.append(recorded)
    return recorded


def _write(sessions: Sessions, access: Access, session: Session, submission: Submission) -> Recorded:
    ledger, said = session.ledger, submission.said
    doubts: list[str] = []
    if isinstance(said, Encounter):
        return _run(sessions, access, session, said, submission.load)
    if isinstance(said, Line):
        found = read_or_spread(sessions.codec.games, ledger, said, submission.load, doubts.append)
        if isinstance(found, Several):
            return _append_each(sessions, access, session, found, submission.load, doubts)
        said = respell_faces(ledger, found, doubts.append)
    decision = decide_entry(ledger, said, session.seeds)
    if submission.ask_first and (question := question_before(access.listing.name, ledger, decision)):
        raise question
    return _append(sessions, access, session, decision, doubts)


def _append(sessions: Sessions, access: Access, session: Session, decision: Decision, doubts: list[str]) -> Recorded:
    before = session.ledger.table
    entry = sessions.append(session, decision.entry)
    recorded = _recorded(access.listing, session.ledger, Decision(entry, decision.changes), doubts)
    if entry.restated:
        return replace(recorded, sheets=sheet_changes(session.ledger, before, session.ledger.table))
    return recorded


def _append_each(
    sessions: Sessions,
    access: Access,
    session: Session,
    several: Several,
    load: Loader,
    doubts: list[str],
    batch: int | None = None,
) -> Recorded:
    """Each is decided on the table that the one before it left. A refusal takes them all back."""
    ledger = session.ledger
    is_batch = len(several.parts) > 1 and ledger.start.rules_version >= versions.BATCHES_SINCE
    batch = batch or (ledger.last + 1 if is_batch else None)
    each = []
    for at, part in enumerate(several.parts):
        if part.owed and part.owed not in ledger.table.owed:
            continue
        said = respell_faces(ledger, read(sessions.codec.games, ledger, part.line, load, doubts.append), doubts.append)
        try:
            is_apart = said.call and ledger.start.rules_version < versions.WHOLE_LINES_SINCE
            decision = decide_entry(ledger, said if is_apart else replace(said, batch=batch), session.seeds)
        except MissingFace as missing:
            raise several.lacking(at, missing) from None
        except SpareFaces as spare:
            raise several.overfull(spare) from None
        each.append(_append(sessions, access, session, decision, doubts))
    return _together(each)


def _run(sessions: Sessions, access: Access, session: Session, encounter: Encounter, load: Loader) -> Recorded:
    """Its lines are one batch, so that one `undo` takes them back."""
    ledger, each = session.ledger, list[Recorded]()
    batch = ledger.last + 1 if ledger.start.rules_version >= versions.ENCOUNTERS_SINCE else None
    for number, line in enumerate(map(split, encounter.lines), 1):
        try:
            found = read_or_spread(sessions.codec.games, ledger, line, load, lambda doubt: None)
            several = found if isinstance(found, Several) else Several((Part("", line),), 0)
            each += _append_each(sessions, access, session, several, load, [], batch).each
        except Refusal as refusal:
            raise Refusal(
                tr(
                    "Nothing was played, since line {number} of {name} is refused ({line}). {problem}",
                    number=number,
                    name=encounter.name,
                    line=short(line.text),
                    problem=refusal,
                )
            ) from None
    return _together(each)


def _together(each: Sequence[Recorded]) -> Recorded:
    return replace(
        each[-1],
        each=tuple(each),
        changes=tuple(change for one in each for change in one.changes),
        warnings=tuple(dict.fromkeys(warning for one in each for warning in one.warnings)),
    )


def _recover(sessions: Sessions, access: Access, submission: Submission, attempts: list[Recorded]) -> Recorded:
    """After a dropped connection, the log says whether the commit got through. The lock waits for it."""
    try:
        with sessions.writing(access) as session:
            for tried in attempts:
                if (
                    tried.number <= session.count
                    and receipt_of(session.ledger.entry(tried.number)) == tried.entry.receipt
                ):
                    return tried
        return _attempt(sessions, access, submission, attempts)
    except Refusal as refusal:
        if not attempts:
            raise
        raise Refusal(
            tr("{problem} The connection dropped: check log before you type that line again.", problem=refusal)
        ) from None


def _recorded(listing: Listing, ledger: Ledger, decision: Decision, doubts: Sequence[str] = ()) -> Recorded:
    """`doubts` are the warnings from reading its line."""
    entry, teller = decision.entry, Teller(ledger)
    command, evidence = entry.said.command, None
    if isinstance(command, Dispute):
        can_overturn = not ledger.is_voided(command.entry) and current_result(ledger, command.entry) is not None
        evidence = Evidence(None, explanation(ledger, command.entry, latest=CROWDED), can_overturn)
    return Recorded(
        listing,
        teller.tell(entry),
        hash=entry.link.hex() if isinstance(command, Start | End) else None,
        keep_receipt=isinstance(command, Start | End | Cut),
        changes=change_views(ledger, decision.changes),
        evidence=evidence,
        warnings=tuple(dict.fromkeys([*doubts, *warnings.warnings(ledger, entry)])),
    )


def _with_replay(sessions: Sessions, access: Access, recorded: Recorded) -> Recorded:
    """A dispute's replay is too long to hold the lock for. It follows the commit, so its failure is a warning."""
    if recorded.evidence is None:
        return recorded
    from rollbook.infrastructure.application.replaying import verdict_up_to

    disputed = recorded.entry.logged.subject
    try:
        verdict = verdict_up_to(sessions.codec, sessions.stored(access, disputed), disputed)
    except (Refusal, InternalError) as error:
        warning = tr("The dispute is recorded, but the session could not be replayed: {problem}", problem=error)
        return replace(recorded, warnings=(*recorded.warnings, warning))
    return replace(recorded, evidence=replace(recorded.evidence, replay=verdict))
