"""The players' page beside the screen. Each campaign has its own address, and only the open one takes seats."""

import asyncio
from collections.abc import Awaitable, Callable

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import Receive, Scope, Send

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.service import Rollbook
from rollbook.infrastructure.files import settings
from rollbook.infrastructure.web.players.campaign import evenings_of
from rollbook.infrastructure.web.players.site import PlayersSite, stranger
from rollbook.infrastructure.web.shared.reach import Reach
from rollbook.infrastructure.web.shared.requests import as_json, is_token


class Phones:
    """An ASGI application.

    A phone can still watch its campaign once the screen has opened another. Were its evening to vanish instead,
    the phone would rightly warn that the history had changed.
    """

    def __init__(self, app: Rollbook, reach: Reach, *, new_token: bool = False) -> None:
        self.reach = reach
        self._promised = settings.new_token()
        """The token that is shown while there is no campaign. The first to be opened takes it, if it has none."""
        self.look: Callable[[], Awaitable[object]] | None = None
        """Has the screen look for a first session, which a console may have started while no page was open."""
        self._app, self._new_token = app, new_token
        self._sites: dict[str, PlayersSite] = {}
        """By the campaign's first session."""
        self._open: PlayersSite | None = None
        self._followed: Access | None = None
        self._loop: asyncio.AbstractEventLoop | None = None

    @property
    def url(self) -> str:
        return self._at(self.reach.root)

    @property
    def others(self) -> tuple[str, ...]:
        return tuple(map(self._at, self.reach.others))

    def _at(self, root: str) -> str:
        return f"{root}/{self._open.token if self._open else self._promised}/"

    def follow(self, access: Access) -> None:
        """A session that cannot be served leaves newcomers with nothing, and is tried again next time."""
        before = self._followed
        if access == before:
            return
        if before and before.listing in evenings_of(self._app, access):
            self._followed = access
            return
        self._open = self._followed = None
        if before:
            self._serve(before, play=False)
        if site := self._serve(access, play=True):
            self._open, self._followed = site, access

    def stop(self) -> None:
        for site in list(self._sites.values()):
            site.stop()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._loop = asyncio.get_running_loop()
        if self._open is None and self.look:
            await self.look()
        token, _, route = scope["path"].removeprefix("/").partition("/")
        if site := next((each for each in list(self._sites.values()) if is_token(token, each.token)), None):
            await site(scope, receive, send)
        else:
            answer = _not_yet(route) if is_token(token, self._promised) else stranger(Request(scope))
            await answer(scope, receive, send)

    def _serve(self, access: Access, *, play: bool) -> PlayersSite | None:
        try:
            first = (evenings_of(self._app, access) or [access.listing])[0].id
            old = self._sites.get(first)
            renew = self._new_token and not old
            self._sites[first] = PlayersSite(self._app, access, play=play, new_token=renew, promised=self._promised)
        except Refusal:
            return None
        self._promised = settings.new_token()
        if old and self._loop:
            self._loop.call_soon_threadsafe(old.stop)
        elif old:
            old.stop()
        return self._sites[first]


def _not_yet(route: str) -> Response:
    text = tr("The GM has not started the evening yet. This page will open when they do.")
    if route:
        return as_json({"error": text, "code": "unavailable"}, 503)
    return PlainTextResponse(text, 503, {"Refresh": "2", "Cache-Control": "no-store"})
