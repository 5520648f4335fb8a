"""The server's routes, typed. Of each reply, only what a seat's own copy cannot tell is read."""

from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, TypeVar
from urllib.parse import urlencode

import msgspec

from rollbook.domain.kernel.messages import language_now, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.log.entry import Request
from rollbook.infrastructure.joining.transport import Reply, Transport, Unanswered, not_a_table
from rollbook.infrastructure.logformat.codec import BAD_JSON

LONGEST_WAIT = 25
MOST_HELD_BACK = 120.0
"""Seconds that one request will wait in all because it is asked to."""
_LONGEST_TEXT = 400
_NO_TIME = 0.02
"""A sleep can end this much early, by a coarse clock."""
_FIRST_PAUSE, _LONGEST_PAUSE = 0.2, 3.0

T = TypeVar("T")
SessionId = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{32}\Z")]


class News(msgspec.Struct, frozen=True):
    session: SessionId
    after: int
    records: list[str]
    more: bool = False
    next: SessionId | None = None
    play: bool = False
    left_behind: dict[SessionId, Annotated[str, msgspec.Meta(max_length=_LONGEST_TEXT)]] = {}


class Needs(msgspec.Struct, frozen=True):
    message: str
    wanted: str
    new_side: bool = False


class Tried(msgspec.Struct, frozen=True):
    plan: Annotated[str, msgspec.Meta(pattern=r"\A(?:[0-9a-f]{64})?\Z")] | None = None
    commitment: str = ""
    needs: Needs | None = None


class _Done(msgspec.Struct):
    entry: int | None = None
    needs: Needs | None = None


class _Error(msgspec.Struct):
    error: str
    code: str = "refused"


class Declined(Refusal):
    """The server's own refusal, in its own words."""


class Routes:
    def __init__(self, transport: Transport) -> None:
        self.transport = transport
        self._not_before = {"GET": 0.0, "POST": 0.0}

    def news(self, session: str | None, after: str | None = None, wait: int = 0) -> News:
        news = self._ask(News, "news", {"session": session, "after": after, "wait": wait}, wait=wait)
        if session not in (None, news.session) or (news.more and not news.records):
            raise self.nonsense()
        return news

    def seat(self, session: str, secret: str, request_id: str, name: str, its_pass: str) -> None:
        body = {"session": session, "id": request_id, "who": name, "secret": secret}
        self._ask(_Done, "seat", {}, body | {"pass": its_pass} if its_pass else body)

    def try_line(self, session: str, secret: str, line: str) -> Tried:
        tried = self._ask(Tried, "try", {}, {"session": session, "secret": secret, "line": line})
        if tried.plan is None and tried.needs is None:
            raise self.nonsense()
        return tried

    def play(self, session: str, secret: str, request: Request) -> None:
        fields = {name: value for name, value in msgspec.structs.asdict(request).items() if value}
        done = self._ask(_Done, "play", {}, {"session": session, "secret": secret, **fields})
        if done.needs:
            raise Declined(done.needs.message[:_LONGEST_TEXT], code="changed")
        if done.entry is None:
            raise self.nonsense()

    def patiently(self, work: Callable[[], T], patience: float, on_silence: Callable[[], None] | None = None) -> T:
        """Do it again until it is answered, or for that many seconds. A wait that the server asks for is extra."""
        clock, pause, held_back = self.transport, _FIRST_PAUSE, 0.0
        start = clock.now()
        while True:
            try:
                return work()
            except Unanswered as silence:
                if silence.retry_after is not None:
                    if (held_back := held_back + silence.retry_after) > MOST_HELD_BACK:
                        raise
                    clock.sleep(silence.retry_after)
                    continue
                wait = max(pause, max(self._not_before.values()) - clock.now())
                if clock.now() + wait > start + patience + held_back:
                    raise
            if on_silence and pause == _FIRST_PAUSE:
                on_silence()
            clock.sleep(wait)
            pause = min(pause * 2, _LONGEST_PAUSE)

    def nonsense(self) -> Unanswered:
        return not_a_table(self.transport.address)

    def _ask(
        self, kind: type[T], route: str, query: dict[str, object], body: dict[str, str] | None = None, wait: int = 0
    ) -> T:
        method = "POST" if body else "GET"
        if (left := self._not_before[method] - self.transport.now()) > _NO_TIME:
            raise _held_back(left)
        wanted = urlencode({name: value for name, value in {**query, "lang": language_now()}.items() if value})
        reply = self.transport.send(f"{route}?{wanted}", msgspec.json.encode(body) if body else None, wait)
        if reply.status != 200:
            asked = reply.retry_after.strip()
            seconds = int(asked) if asked.isascii() and asked.isdigit() and len(asked) < 9 else 0
            if reply.status in (429, 503):
                self._not_before[method] = self.transport.now() + seconds
            raise _held_back(max(seconds, 1)) if reply.status == 429 else self._failure(reply)
        try:
            return msgspec.json.decode(reply.body, type=kind)
        except BAD_JSON:
            raise self.nonsense() from None

    def _failure(self, reply: Reply) -> Refusal:
        error, place = None, self.transport.address.place
        with suppress(*BAD_JSON):
            error = msgspec.json.decode(reply.body, type=_Error)
        if reply.status >= 500 or reply.status == 408:
            return Unanswered(tr("The table at {place} cannot be used just now. Ask the GM.", place=place))
        if 300 <= reply.status < 400:
            return Unanswered(
                tr("{place} points to another address, which is not followed. Ask the GM for the table's.", place=place)
            )
        if error and error.code == "read-only":
            return read_only()
        if reply.status == 403 and (error is None or error.code == "wrong-address"):
            return _wrong_token()
        if error:
            return Declined(error.error[:_LONGEST_TEXT], code=error.code[:40])
        return self.nonsense()


def read_only() -> Declined:
    return Declined(
        tr("This table is served only for watching. Leave out --as, or ask the GM for: serve --play"), code="read-only"
    )


def _wrong_token() -> Refusal:
    return Refusal(tr("That is not this table's address: its last part is wrong, or was changed. Ask the GM for it."))


def _held_back(seconds: float) -> Unanswered:
    return Unanswered(
        tr("The table asks you to wait. Seconds to go: {seconds}", seconds=max(1, round(seconds))), retry_after=seconds
    )
