"""Taking a seat and playing from it. A request is kept before it leaves, and sent until it is answered."""

import hashlib
import secrets
import time
from functools import partial

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import MissingFace, Refusal
from rollbook.domain.kernel.value import replace
from rollbook.domain.log.commands import Cut
from rollbook.domain.log.entry import Entry, Request
from rollbook.domain.log.seat_index import Seat as Place
from rollbook.domain.log.seats.joint import crossed_with
from rollbook.domain.table.state import GM
from rollbook.domain.views.entries import Teller
from rollbook.infrastructure.application.seats import holder_of
from rollbook.infrastructure.joining.copy import Copy
from rollbook.infrastructure.joining.notes import Sent
from rollbook.infrastructure.joining.notices import Played, Remark
from rollbook.infrastructure.joining.own_line import own_plan
from rollbook.infrastructure.joining.routes import Declined, read_only
from rollbook.infrastructure.joining.sending import NotRecorded, deliver
from rollbook.infrastructure.joining.watcher import Watcher
from rollbook.infrastructure.results import Recorded

PATIENCE = 5.0
"""Seconds for which a server that is away is waited for, while nothing is at stake."""
_MOST_TRIES = 8
_MOST_TURNS = 200
"""How often a line gives way to one from another run."""


class Seat:
    def __init__(self, watcher: Watcher) -> None:
        self._watcher, self._notes, self._routes = watcher, watcher.notes, watcher.routes
        self.its_pass = ""

    @property
    def name(self) -> str:
        return self._watcher.ledger.names.get(self._watcher.who, "")

    @property
    def is_held(self) -> bool:
        return self._place() is not None

    def take(self) -> None:
        """Unless it is ours already. Only the log can say that it is."""
        watcher = self._watcher
        if not self.is_held:
            if not watcher.takes_seats:
                raise read_only()
            try:
                self._routes.patiently(self._ask_for_it, PATIENCE)
            except Declined:
                watcher.catch_up()  # Another run of this user's may have just taken it.
                if not self.is_held:
                    raise
        if (place := self._place()) is None:
            raise Refusal(tr("The table says that you are seated, but its log does not. Ask the GM."))
        self._notes.note_held(place.holder)

    def resend(self) -> bool:
        """Settle what was sent and never answered, by this run or another. Gives whether there was any."""
        pending = self._notes.with_fate("pending")
        for sent in pending:
            try:
                deliver(self._watcher, sent)
            except NotRecorded as lost:
                if lost.pending:
                    raise
                self._watcher.witnessing.alarm(str(lost))
            except Declined as refusal:
                self._watcher.tell(
                    Remark(tr("{line} was not recorded: {problem}", line=sent.request.line, problem=refusal))
                )
        return bool(pending)

    def play(self, line: str) -> Played:
        """It raises `MissingFace` where real dice are wanted, and `NotRecorded` once bits have left in vain."""
        watcher, doubts = self._watcher, list[str]()
        if watcher.who == GM:
            raise Refusal(tr("You are only watching. To play, join again with: --as NAME"), code="unseated")
        for _ in range(_MOST_TURNS):
            self.resend()
            sent, last = self._prepared(line.strip(), doubts)
            if self._notes.claim(sent, last):
                break
        else:
            raise Refusal(tr("Another join of yours keeps this seat busy, so nothing was sent. Try it again."))
        watcher.awaited = sent.holder, sent.request.id
        try:
            copy, entry = deliver(watcher, sent)
        finally:
            watcher.awaited = None
        if copy is watcher.copy:
            watcher.pass_over(entry.number)
        return self._played(copy, entry, doubts)

    def _place(self) -> Place | None:
        place = self._watcher.ledger.seats.taken.get(self._watcher.who)
        return place if place and self._notes.secret_of(place.holder) else None

    def _ask_for_it(self) -> None:
        watcher, secret = self._watcher, self._notes.unused_secret()
        if watcher.ledger.seats.once_held(holder_of(secret)) and not self.is_held:
            self._notes.note_held(holder_of(secret))
            secret = self._notes.unused_secret()
        if not self.is_held:
            request_id = hashlib.sha256(f"seat {secret}".encode()).hexdigest()[:32]
            self._routes.seat(watcher.copy.id, secret, request_id, self.name, self.its_pass)
            watcher.catch_up()

    def _prepared(self, line: str, doubts: list[str]) -> tuple[Sent, int]:
        """A request that both this copy and the server would accept, and the last entry that it rests on."""
        watcher = self._watcher
        for _ in range(_MOST_TRIES):
            self._routes.patiently(watcher.catch_up, PATIENCE)
            doubts.clear()
            place, secret = self._fit_to_play()
            copy, request = watcher.copy, Request(secrets.token_hex(16), line, watcher.copy.receipt)
            plan = own_plan(watcher.codec.games, copy.ledger, watcher.who, request, doubts.append)
            tried = self._routes.patiently(partial(self._routes.try_line, copy.id, secret, line), PATIENCE)
            if plan is None and (needs := tried.needs):
                raise MissingFace(needs.message[:400], needs.wanted[:80], new_side=needs.new_side)
            # The two differ if entries have come meanwhile. What is sent is always this copy's.
            if tried.plan is not None and plan in (None, tried.plan) and tried.commitment in ("", place.commitment):
                if tried.plan:
                    request = replace(request, bits=secrets.token_hex(32), commitment=place.commitment, plan=tried.plan)
                now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
                return Sent(copy.id, place.holder, request, now), copy.count
        raise Refusal(
            tr("The table does not read that line as your own copy does, so nothing was sent. Try it again."),
            code="changed",
        )

    def _fit_to_play(self) -> tuple[Place, str]:
        watcher, place = self._watcher, self._place()
        if not watcher.copy.is_whole:
            raise Refusal(tr("The table's log cannot be checked to its end, so nothing was sent. See: verify"))
        if not watcher.takes_seats:
            raise read_only()
        if place is None:
            raise Refusal(
                tr("You no longer have the seat of {name}. To ask for it again, leave and join anew.", name=self.name),
                code="unseated",
            )
        return place, self._notes.secret_of(place.holder) or ""

    def _played(self, copy: Copy, entry: Entry, doubts: list[str]) -> Played:
        teller, request = Teller(copy.ledger), entry.said.request
        view = teller.tell(entry)
        recorded = Recorded(copy.listing, view, keep_receipt=isinstance(entry.said.command, Cut))
        return Played(
            recorded,
            self._watcher.witnessing.is_sound(copy, entry),
            bool(request and request.bits),
            tuple(number for number in crossed_with(entry) if copy.ledger.entry(number).said.actor == GM),
            warnings=tuple(dict.fromkeys(doubts)),
        )
