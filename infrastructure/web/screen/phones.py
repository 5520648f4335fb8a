"""The players' page beside the screen. It has one address, which shows whichever campaign the screen has open."""

import asyncio
import hashlib
import hmac
import os
from collections.abc import Awaitable, Callable

from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import Receive, Scope, Send

from rollbook.domain.messages import tr
from rollbook.domain.refusal import Refusal
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.service import Rollbook
from rollbook.infrastructure.files import settings
from rollbook.infrastructure.web.campaign import evenings_of
from rollbook.infrastructure.web.site import PlayersSite


class Phones:
    """An ASGI application. Its token is the book's, so it is there before any session, and outlasts a restart.

    A phone is sent on to the campaign's own address, and can still watch there once the screen has opened another.
    Were its evening to vanish instead, the phone would rightly warn that the history had changed.
    """

    def __init__(self, app: Rollbook, host: str, port: int, *, lan: bool, new_token: bool = False) -> None:
        book = hashlib.sha256(os.fsencode(app.book_label)).hexdigest()[:32]
        self._token = settings.page_tokens([f"book-{book}"], renew=new_token)[0]
        self.url, self.lan = f"http://{host}:{port}/{self._token}/", lan
        self.look: Callable[[], Awaitable[object]] | None = None
        """Has the screen look for a first session, which a console may have started while no page was open."""
        self._app, self._new_token = app, new_token
        self._sites: dict[str, PlayersSite] = {}
        """By the campaign's first session."""
        self._open: PlayersSite | None = None
        self._followed: Access | None = None
        self._loop: asyncio.AbstractEventLoop | None = None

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
        is_ours, sites = _is_same(token, self._token), list(self._sites.values())
        if is_ours:
            session = Request(scope).query_params.get("session")
            found = (each for each in sites if any(session == listing.id for listing in each.campaign.listings))
        else:
            found = (each for each in sites if _is_same(token, each.token))
        if (site := next(found, self._open)) is None:
            await _not_yet(route, is_ours)(scope, receive, send)
        elif is_ours and not route:
            query = scope["query_string"].decode("latin-1")
            onward = RedirectResponse(f"/{site.token}/?{query}".removesuffix("?"), 302, {"Cache-Control": "no-store"})
            await onward(scope, receive, send)
        else:
            await site({**scope, "path": f"/{site.token}/{route}"} if is_ours else scope, receive, send)

    def _serve(self, access: Access, *, play: bool) -> PlayersSite | None:
        try:
            first = (evenings_of(self._app, access) or [access.listing])[0].id
            old = self._sites.get(first)
            self._sites[first] = PlayersSite(self._app, access, play=play, new_token=self._new_token and not old)
        except Refusal:
            return None
        if old and self._loop:
            self._loop.call_soon_threadsafe(old.stop)
        elif old:
            old.stop()
        return self._sites[first]


def _is_same(given: str, token: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), token.encode())


def _not_yet(route: str, is_ours: bool) -> Response:
    if not is_ours:
        return PlainTextResponse(tr("That is not this table's address. Ask the GM for it."), 403)
    text = tr("The GM has not started the evening yet. This page will open when they do.")
    if route:
        return JSONResponse({"error": text, "code": "unavailable"}, 503)
    return PlainTextResponse(text, 503, {"Refresh": "2", "Cache-Control": "no-store"})
