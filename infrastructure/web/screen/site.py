"""The screen's routes."""

import os
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.syntax.line import LONGEST_LINE
from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.commands.completion import as_typed, complete
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.locales import LANGUAGES, in_language
from rollbook.infrastructure.web.screen import pages
from rollbook.infrastructure.web.screen.downloads import Wanted, download
from rollbook.infrastructure.web.screen.guard import HEADERS, Guard
from rollbook.infrastructure.web.screen.messages import Order, View
from rollbook.infrastructure.web.screen.phones import Phones
from rollbook.infrastructure.web.screen.running import Runner
from rollbook.infrastructure.web.shared import requests
from rollbook.infrastructure.web.shared.worker import Worker

LARGEST_REQUEST = 280_000_000
"""It holds the largest chat log, in base 64."""
"""Bytes. A campaign's record is the largest thing that is uploaded."""
T = TypeVar("T")
Endpoint = Callable[[Request], Awaitable[Response]]


class ScreenSite:
    def __init__(self, workspace: Workspace, phones: Phones, guard: Guard) -> None:
        self._workspace, self._phones, self._guard = workspace, phones, guard
        self._runner = Runner(workspace)
        # One thread does all the work, so that orders are carried out one at a time, as they came.
        self._worker = Worker()
        self._routed = Starlette(
            routes=[
                Route("/{token}/", self._guarded(self._page, View)),
                Route("/{token}/board", self._guarded(self._board, View)),
                Route("/{token}/download", self._guarded(self._download, Wanted)),
                Route("/{token}/run", self._guarded(self._run, Order), methods=["POST"]),
                Route("/{token}/complete", self._guarded(self._complete, str), methods=["POST"]),
            ]
        )
        self._routed.router.redirect_slashes = False
        phones.look = lambda: self._worker.do(self._look)
        self._current()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._routed(scope, receive, send)

    def stop(self) -> None:
        self._worker.retire()

    def _guarded(self, handler: Callable[[T], Response], shape: Any) -> Endpoint:
        """The handler is given the body of a POST, or else the query, as a value of this shape."""

        async def answered(request: Request) -> Response:
            if not self._guard.admits(request):
                return PlainTextResponse(tr("That is not this screen's address."), 403)
            try:
                is_post = request.method == "POST"
                sent = (
                    await requests.body(request, shape, LARGEST_REQUEST) if is_post else requests.query(request, shape)
                )
            except (requests.TooLarge, ClientDisconnect):
                return PlainTextResponse(tr("That is more than the screen takes at once."), 413)
            except requests.Malformed:
                return await self._worker.do(lambda: self._answer(request, _unreadable))
            return await self._worker.do(lambda: self._answer(request, lambda: handler(sent)))

        async def endpoint(request: Request) -> Response:
            response = await answered(request)
            response.headers.update(HEADERS)
            return response

        return endpoint

    def _answer(self, request: Request, respond: Callable[[], Response]) -> Response:
        self._workspace.begin()
        with in_language(self._language(request)):
            try:
                return respond()
            except Refusal as refusal:
                return PlainTextResponse(str(refusal), 503)
            except Exception as error:
                if os.environ.get("ROLLBOOK_DEBUG"):
                    raise
                problem = tr(
                    "This is a fault in Rollbook, not in what you did ({fault}). "
                    "Look at the story before you try again.",
                    fault=f"{type(error).__name__}: {error}"[:100],
                )
                return PlainTextResponse(problem, 500)

    def _language(self, request: Request) -> str:
        """The switch's, else the program's, else the session's. An empty book takes the browser's."""
        wanted = [request.query_params.get("lang"), self._workspace.ambient]
        with suppress(Refusal):
            if access := self._workspace.current():
                wanted.append(self._workspace.app.language(access))
            else:
                wanted += [each.strip()[:2] for each in request.headers.get("accept-language", "").split(",")]
        return next((code for code in wanted if code and code in LANGUAGES), "en")

    def _current(self) -> Access | None:
        if access := self._workspace.current():
            self._phones.follow(access)
        return access

    def _look(self) -> None:
        """For the phones' sake. If the book cannot be read, the page's next request will say so."""
        self._workspace.begin()
        with suppress(Refusal):
            self._current()

    def _page(self, view: View) -> Response:
        return HTMLResponse(pages.page(self._workspace.app, self._current(), view, self._phones))

    def _board(self, view: View) -> Response:
        app, access = self._workspace.app, self._current()
        if view.stamp == pages.stamp(app, access):
            return Response(status_code=204)
        return HTMLResponse(pages.contents(app, access, view, self._phones))

    def _run(self, order: Order) -> Response:
        answer = self._runner.answer(order)
        self._look()
        return requests.as_json(answer)

    def _complete(self, text: str) -> Response:
        word, choices = complete(self._workspace, text[:LONGEST_LINE])
        return requests.as_json({"word": word, "choices": list(map(as_typed, choices))})

    def _download(self, wanted: Wanted) -> Response:
        access = self._current()
        if access is None or wanted.session != access.listing.id:
            raise Refusal(tr("Another window has opened another evening. Look, and try again."))
        file = download(self._workspace.app, access, wanted)
        disposition = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(file.name)}"}
        return Response(file.content, media_type="application/octet-stream", headers=disposition)


def _unreadable() -> Response:
    return PlainTextResponse(tr("The screen cannot read that request."), 400)
