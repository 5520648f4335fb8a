"""The players' page beside the screen. It has one address, which shows whichever campaign the screen has open."""

import asyncio
import hashlib
import hmac
import os
from collections.abc import Awaitable, Callable

from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import Receive, Scope, Send

from rollbook.domain.messages import tr
from rollbook.domain.refusal import Refusal
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.service import Rollbook
from rollbook.infrastructure.files import settings
from rollbook.infrastructure.web.campaign import evenings_of
from rollbook.infrastructure.web.site import PlayersSite


class Phones:
    """An ASGI application. Its token is the book's, so it is there before any session, and outlasts a restart."""

    def __init__(self, app: Rollbook, host: str, port: int, *, lan: bool, new_token: bool = False) -> None:
        book = hashlib.sha256(os.fsencode(app.book_label)).hexdigest()[:32]
        self._token = settings.page_tokens([f"book-{book}"], renew=new_token)[0]
        self.url, self.lan = f"http://{host}:{port}/{self._token}/", lan
        self._app, self._new_token = app, new_token
        self.look: Callable[[], Awaitable[object]] | None = None
        """Has the screen look for a first session, which a console may have started while no page was open."""
        self._site: PlayersSite | None = None
        self._followed: Access | None = None
        self._loop: asyncio.AbstractEventLoop | None = None

    def follow(self, access: Access) -> None:
        """A session that cannot be served leaves the phones with nothing, and is tried again next time."""
        if access == self._followed:
            return
        old = self._site
        try:
            if not (self._followed and self._followed.listing in evenings_of(self._app, access)):
                self._site = PlayersSite(self._app, access, play=True, new_token=self._new_token)
            self._followed = access
        except Refusal:
            self._site = self._followed = None
        if old and old is not self._site:
            self._retire(old)

    def stop(self) -> None:
        if self._site:
            self._site.stop()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._loop = asyncio.get_running_loop()
        if self._site is None and self.look:
            await self.look()
        site = self._site
        token, slash, rest = scope["path"].removeprefix("/").partition("/")
        is_ours = hmac.compare_digest(token.encode(errors="replace"), self._token.encode())
        if site is None:
            await _not_yet(rest, is_ours)(scope, receive, send)
        elif is_ours:
            await site({**scope, "path": f"/{site.token}{slash}{rest}"}, receive, send)
        else:
            await site(scope, receive, send)

    def _retire(self, site: PlayersSite) -> None:
        if self._loop:
            self._loop.call_soon_threadsafe(site.stop)
        else:
            site.stop()


def _not_yet(route: str, is_ours: bool) -> Response:
    if not is_ours:
        return PlainTextResponse(tr("That is not this table's address. Ask the GM for it."), 403)
    text = tr("The GM has not started the evening yet. This page will open when they do.")
    if route:
        return JSONResponse({"error": text, "code": "unavailable"}, 503)
    return PlainTextResponse(text, 503, {"Refresh": "2", "Cache-Control": "no-store"})
