"""The routes by which a seat is taken and played from."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from rollbook.domain.kernel.messages import language_now, tr
from rollbook.domain.kernel.refusal import MissingFace, Refusal
from rollbook.domain.syntax.line import with_faces
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.seat_results import Answered
from rollbook.infrastructure.application.seats import holder_of, request_of
from rollbook.infrastructure.logformat.codec import canonical
from rollbook.infrastructure.present.json.entries import entry_fields
from rollbook.infrastructure.web.players import asking
from rollbook.infrastructure.web.players.asking import Query
from rollbook.infrastructure.web.players.campaign import Campaign
from rollbook.infrastructure.web.players.limits import Allowance, Limits
from rollbook.infrastructure.web.players.rejections import unavailable
from rollbook.infrastructure.web.shared.requests import as_json
from rollbook.infrastructure.web.shared.worker import Worker


class _FromSeat(msgspec.Struct, kw_only=True):
    secret: str
    session: str | None = None


class _Seat(_FromSeat, kw_only=True):
    id: str
    who: str
    its_pass: str = msgspec.field(default="", name="pass")


class _Try(_FromSeat, kw_only=True):
    line: str
    faces: tuple[tuple[str, bool], ...] = ()
    """Typed faces to add to it, each with whether it starts a new side."""


class _Play(_FromSeat, kw_only=True):
    id: str
    line: str
    receipt: str = ""
    commitment: str = ""
    bits: str = ""
    plan: str = ""


B = TypeVar("B", bound=_FromSeat)


class Playing:
    def __init__(self, campaign: Campaign, limits: Limits) -> None:
        self._campaign, self._app, self._limits = campaign, campaign.app, limits
        self._seats, self._strangers = Allowance(limits.seat), Allowance(limits.address)
        self._writer = Worker()

    async def seat(self, request: Request, query: Query) -> Response:
        def take(access: Access, sent: _Seat) -> object:
            return _answer(self._app.take_seat(access, sent.who, sent.secret, sent.id, sent.its_pass))

        return await self._serve(request, _Seat, take)

    async def attempt(self, request: Request, query: Query) -> Response:
        def attempt(access: Access, sent: _Try) -> object:
            try:
                trial = self._app.try_line(
                    access, sent.secret, line := _with_typed_faces(sent), real_dice=bool(sent.faces)
                )
            except MissingFace as missing:
                return {"needs": _needs(missing)}
            return {
                "line": line,
                "command": msgspec.Raw(canonical(trial.command)),
                "call": trial.call,
                "plan": trial.plan,
                "commitment": trial.commitment,
                "warnings": trial.warnings,
            }

        return await self._serve(request, _Try, attempt)

    async def play(self, request: Request, query: Query) -> Response:
        def play(access: Access, sent: _Play) -> object:
            asked = request_of(sent.id, sent.line, sent.receipt, sent.bits, sent.commitment, sent.plan)
            try:
                return _answer(self._app.play_line(access, sent.secret, asked))
            except MissingFace as missing:
                raise Refusal(str(missing), code="refused") from None

        return await self._serve(request, _Play, play)

    def stop(self) -> None:
        self._writer.retire()

    async def _serve(self, request: Request, shape: type[B], work: Callable[[Access, B], object]) -> Response:
        campaign = self._campaign
        if not campaign.play:
            raise Refusal(tr("This table is only for watching. Ask the GM to open the seats."), code="read-only")
        sent = await asking.body(request, shape, self._limits)
        allowance, sender = self._seats, holder_of(sent.secret)
        if sender not in campaign.latest.head.holders:
            allowance, sender = self._strangers, f"{shape.__name__} {asking.sender(request)}"
        with allowance.spent_by(sender):
            evening = await campaign.evening(sent.session)
            if campaign.stopping:
                raise unavailable()
            reply = await self._writer.do(lambda: work(evening.access, sent), language_now(), queue=sender)
        if shape is not _Try:
            with suppress(Refusal, TimeoutError):  # It is recorded, whether or not the others can be told just now.
                await asyncio.wait_for(campaign.look(evening, further=False), 1)
        return as_json(reply)


def _with_typed_faces(sent: _Try) -> str:
    line = sent.line
    try:
        for face, new_side in sent.faces:
            line = with_faces(line, face, new_side=new_side)
    except Refusal as refusal:
        raise Refusal(str(refusal), code="refused") from None
    return line


def _answer(answered: Answered) -> object:
    return entry_fields(answered.entry) | {"repeated": answered.repeated, "seat": answered.who}


def _needs(needs: MissingFace) -> object:
    return {"message": str(needs), "wanted": needs.wanted, "new_side": needs.new_side, **needs.keypad._asdict()}
