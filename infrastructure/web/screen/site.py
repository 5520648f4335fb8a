"""The screen's routes."""

import os
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar
from urllib.parse import quote

import msgspec
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.language.line import LONGEST_LINE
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
from rollbook.infrastructure.web.shared.worker import Worker

LARGEST_REQUEST = 100_000_000
"""Bytes. A campaign's record is the largest thing that is uploaded."""
T = TypeVar("T")
Handler = Callable[[Request, bytes], Response]


class ScreenSite:
    def __init__(self, workspace: Workspace, phones: Phones, guard: Guard) -> None:
        self._workspace, self._phones, self._guard = workspace, phones, guard
        self._runner = Runner(workspace)
        # One thread does all the work, so that orders are carried out one at a time, as they came.
        self._worker = Worker()
        reads = {"": self._page, "board": self._board, "download": self._download}
        posts = {"run": self._run, "complete": self._complete}
        self._routed = Starlette(
            routes=[
                *(Route(f"/{{token}}/{path}", self._guarded(each)) for path, each in reads.items()),
                *(Route(f"/{{token}}/{path}", self._guarded(each), methods=["POST"]) for path, each in posts.items()),
            ]
        )
        self._routed.router.redirect_slashes = False
        phones.look = lambda: self._worker.do(self._look)
        self._current()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._routed(scope, receive, send)

    def stop(self) -> None:
        self._worker.retire()

    def _guarded(self, handler: Handler) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            if not self._guard.admits(request):
                response: Response = PlainTextResponse(tr("That is not this screen's address."), 403)
            elif (body := await _body_of(request)) is None:
                response = PlainTextResponse(tr("That is more than the screen takes at once."), 413)
            else:
                response = await self._worker.do(lambda: self._answer(handler, request, body))
            response.headers.update(HEADERS)
            return response

        return endpoint

    def _answer(self, handler: Handler, request: Request, body: bytes) -> Response:
        self._workspace.begin()
        with in_language(self._language(request)):
            try:
                return handler(request, body)
            except msgspec.MsgspecError:
                return PlainTextResponse(tr("The screen cannot read that request."), 400)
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

    def _page(self, request: Request, body: bytes) -> Response:
        return HTMLResponse(pages.page(self._workspace.app, self._current(), _query(request, View), self._phones))

    def _board(self, request: Request, body: bytes) -> Response:
        """A page that gives its `stamp` is sent nothing until there is news."""
        app, access = self._workspace.app, self._current()
        if request.query_params.get("stamp") == pages.stamp(app, access):
            return Response(status_code=204)
        return HTMLResponse(pages.contents(app, access, _query(request, View), self._phones))

    def _run(self, request: Request, body: bytes) -> Response:
        answer = self._runner.answer(msgspec.json.decode(body, type=Order))
        self._look()
        return _json(answer)

    def _complete(self, request: Request, body: bytes) -> Response:
        word, choices = complete(self._workspace, msgspec.json.decode(body, type=str)[:LONGEST_LINE])
        return _json({"word": word, "choices": list(map(as_typed, choices))})

    def _download(self, request: Request, body: bytes) -> Response:
        access = self._current()
        if access is None or request.query_params.get("session") != access.listing.id:
            raise Refusal(tr("Another window has opened another evening. Look, and try again."))
        file = download(self._workspace.app, access, _query(request, Wanted))
        disposition = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(file.name)}"}
        return Response(file.content, media_type="application/octet-stream", headers=disposition)


async def _body_of(request: Request) -> bytes | None:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > LARGEST_REQUEST:
                return None
    except ClientDisconnect:
        return None
    return bytes(body)


def _query(request: Request, kind: type[T]) -> T:
    fields = {field.name for field in msgspec.structs.fields(kind)}  # type: ignore[arg-type]
    given: dict[str, object] = {key: value for key, value in request.query_params.items() if value and key in fields}
    if "who" in given:
        given["who"] = str(given["who"]).split(",")
    return msgspec.convert(given, kind, strict=False)


def _json(value: object) -> Response:
    return Response(msgspec.json.encode(value), media_type="application/json")
