"""What a seat asks of the book. A refusal that reaches a seat was worked out from the players' copy alone."""

import hashlib
import re
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import MissingFace, OutOfSight, Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import replace
from rollbook.domain.language.seats import read_for_seat
from rollbook.domain.log.commands import Dispute, RenewKeys, TakeSeat, Unseat
from rollbook.domain.log.decide import decide_entry, try_entry
from rollbook.domain.log.entry import Entry, Request, Statement
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.log.receipts import receipt_of
from rollbook.domain.log.seats.joint import plan_of
from rollbook.domain.log.seats.permissions import unseated
from rollbook.domain.log.seats.seating import pass_for
from rollbook.domain.log.secrecy.public_form import public_entry
from rollbook.domain.log.versions import OWN_TURNS_SINCE
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.syntax.cells import Warn
from rollbook.domain.syntax.usage import REPEATS
from rollbook.domain.views.advice import for_a_seat
from rollbook.domain.views.entries import Teller
from rollbook.domain.views.search import find_character
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.seat_results import Answered, Trial
from rollbook.infrastructure.application.sessions import Sessions
from rollbook.infrastructure.files.key_notes import note_receipts, noted_receipts
from rollbook.infrastructure.logformat.session import Session

_SECRET = re.compile("[0-9a-f]{32,128}")
T = TypeVar("T")


class _Declined(Refusal):
    """A refusal by the rules, which a seat may be told."""


def holder_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def request_of(id: str, line: str, receipt: str, bits: str, commitment: str, plan: str) -> Request:
    return Request(id, line, receipt, bits, commitment, plan)


class SeatRequests:
    def __init__(self, sessions: Sessions) -> None:
        self._sessions = sessions
        self._vouched: set[str] = set()
        """The sessions whose next keys are known to be unused."""
        self._noted: dict[str, list[str]] = {}
        """Each one's note as it was left. If it has changed since, another copy may be in play."""
        self._noting = threading.RLock()

    def open(self, access: Access) -> None:
        """Begin new series if this log may be a copy whose next keys were used elsewhere."""
        key = access.listing.id
        with self._noting:
            noted = noted_receipts(key)
            if key in self._vouched and self._noted.get(key, noted) == noted:
                return
            self._vouched.discard(key)
            with self._writing(access) as session:
                ledger = session.playable()
                noted = self._noted[key] = noted_receipts(key)
                if ledger.seats.taken and not ledger.table.ended and _last_keyed(ledger) not in noted:
                    renewal = Statement(RenewKeys(secrets.token_hex(16)))
                    self._append(session, decide_entry(ledger, renewal, session.seeds).entry)
            self._vouched.add(key)

    def take(self, access: Access, name: str, secret: str, request: Request, given: str = "") -> Answered:
        """With the seat's pass `given`, it is first taken from whoever has it."""

        def decided(session: Session) -> Entry:
            with self._sessions.reading(replace(access, actor="players")) as public, _by_the_rules(session.ledger.game):
                if not _SECRET.fullmatch(secret):
                    raise Refusal(tr("A seat's secret is 32 to 128 random hexadecimal digits, in lower case."))
                ledger = _in_play(session.ledger)
                who = public.ledger.table.sheet(find_character(public.ledger, name)).id
                if given and (seat := ledger.seats.taken.get(who)):
                    if not secrets.compare_digest(
                        fold(given.strip()).encode(errors="replace"), pass_for(seat, session.seeds).encode()
                    ):
                        raise Refusal(tr("That pass is wrong, or has been used. Ask the GM for a new one."))
                    freeing = Unseat((who,), moving=ledger.start.rules_version >= OWN_TURNS_SINCE)
                    self._append(session, decide_entry(ledger, Statement(freeing), session.seeds).entry)
                command = TakeSeat(who, holder_of(secret), secrets.token_hex(16))
                return decide_entry(ledger, Statement(command, actor=who, request=request), session.seeds).entry

        return self._once(access, secret, request, decided)

    def try_line(self, access: Access, secret: str, line: str, *, real_dice: bool = False) -> Trial:
        with _or_unavailable():
            self.open(access)
            with self._sessions.reading(replace(access, actor="gm")) as session:
                doubts: list[str] = []
                request = Request(secrets.token_hex(16), line)
                said, tried = self._tried(
                    access, session.playable(), secret, request, doubts.append, real_dice=real_dice
                )
                plan = plan_of(session.ledger, said, tried.facts, tried.seal)
                seat = session.ledger.seats.taken[said.actor]
                return Trial(
                    public_entry(tried).said.command,
                    said.call,
                    plan,
                    seat.commitment if plan else "",
                    tuple(for_a_seat(session.ledger.game, each) for each in doubts),
                )

    def play(self, access: Access, secret: str, request: Request) -> Answered:
        def decided(session: Session) -> Entry:
            said, _ = self._tried(access, session.ledger, secret, request, lambda doubt: None)
            with _by_the_rules(session.ledger.game):
                return decide_entry(session.ledger, said, session.seeds).entry

        return self._once(access, secret, request, decided)

    def _once(self, access: Access, secret: str, request: Request, decided: Callable[[Session], Entry]) -> Answered:
        """A request that is already in the log is answered from there, before anything could refuse it."""
        with _or_unavailable():
            self.open(access)
            with self._writing(access) as session:
                ledger = session.playable()
                earlier = ledger.seats.entry_for(holder_of(secret), request.id)
                if earlier and ledger.entry(earlier).said.request != request:
                    raise _Declined(tr("Another request was recorded with that id. Give each its own."), code="refused")
                number = earlier or self._append(session, decided(session)).number
            with self._sessions.reading(replace(access, actor="players")) as public:
                teller, entry = Teller(public.ledger), public.ledger.entry(number)
                who = entry.said.actor
                return Answered(teller.tell(entry), who, teller.names[who], bool(earlier))

    def _tried(
        self, access: Access, ledger: Ledger, secret: str, request: Request, warn: Warn, *, real_dice: bool = False
    ) -> tuple[Statement, Entry]:
        """A line is read as the players see the table, unless it stands for one that is on record.

        What may rest on a hidden sheet is tried with the GM's sheets, and refused in the words of the players' copy.
        """
        games, verb = self._sessions.codec.games, "".join(fold(request.line).split()[:1])

        def read_on(copy: Ledger, warn: Warn) -> Statement:
            if (seat := copy.seats.held_by(holder_of(secret))) is None:
                raise unseated()
            return replace(read_for_seat(games, copy, seat.who, request.line, warn), request=request)

        def tried_on(copy: Ledger, said: Statement) -> tuple[Statement, Entry]:
            return said, try_entry(
                copy if isinstance(said.command, Dispute) else _in_play(copy), said, real_dice=real_dice
            )

        with self._sessions.reading(replace(access, actor="players")) as public, _by_the_rules(ledger.game):
            is_on_record = verb in ("answer", *REPEATS)
            if not (is_on_record or ((usage := ledger.game.usage(verb)) and usage.on_turn)):
                return tried_on(public.ledger, read_on(public.ledger, warn))
            said = None if is_on_record else read_on(public.ledger, warn)
            try:
                return tried_on(ledger, said or read_on(ledger, lambda doubt: None))
            except MissingFace:
                raise
            except Refusal:
                with suppress(OutOfSight):
                    tried_on(public.ledger, said or read_on(public.ledger, warn))
                raise _unanswerable(request.line) from None

    @contextmanager
    def _writing(self, access: Access) -> Iterator[Session]:
        with self._noting:
            with self._sessions.writing(replace(access, actor="gm")) as session:
                before = session.ledger.seats.last_keyed
                yield session
                keyed = _last_keyed(session.ledger) if session.ledger.seats.last_keyed != before else None
            if keyed:
                self._note(session.id, keyed)

    def _note(self, session: str, *receipts: str) -> None:
        note_receipts(session, *receipts)
        self._noted[session] = noted_receipts(session)

    def _append(self, session: Session, draft: Entry) -> Entry:
        """Until the commit is through, the log could end its keys at this entry or at the one before."""
        before = _last_keyed(session.ledger)
        entry = self._sessions.append(session, draft)
        if session.ledger.seats.last_keyed == entry.number:
            is_ours = not isinstance(entry.said.command, RenewKeys)
            self._note(session.id, before if is_ours else "", receipt_of(entry))
        return entry


def _last_keyed(ledger: Ledger) -> str:
    return receipt_of(ledger.entry(ledger.seats.last_keyed)) if ledger.seats.last_keyed else ""


def _unanswerable(line: str) -> Refusal:
    """For when the reason could tell of a secret."""
    if re.fullmatch(r"answer( #?[0-9]+)?", " ".join(fold(line).split())):
        return Refusal(tr("That call cannot be answered as things stand. Ask the GM."), code="changed")
    if not fold(line).strip().startswith("answer"):
        return Refusal(tr("That cannot be played as things stand. Check any faces, or ask the GM."))
    return Refusal(tr("That answer does not fit the call. Check its faces and points, or ask the GM."))


def _in_play(ledger: Ledger) -> Ledger:
    if ledger.table.ended:
        raise Refusal(tr("This evening has ended."), code="ended")
    return ledger


@contextmanager
def _by_the_rules(game: AnyGame) -> Iterator[None]:
    try:
        yield
    except MissingFace:
        raise
    except Refusal as refusal:
        raise _Declined(for_a_seat(game, str(refusal)), **{"code": "refused", **refusal.fields}) from None


@contextmanager
def _or_unavailable() -> Iterator[None]:
    """What is wrong with the book is the GM's affair, and may name the GM's files."""
    try:
        yield
    except (_Declined, MissingFace):
        raise
    except Refusal as refusal:
        raise Refusal(tr("The GM's book cannot be used just now."), code="unavailable") from refusal
