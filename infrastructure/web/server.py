"""The players' page: read-only, and only for those who have its address."""

import asyncio
import hmac
import json
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route

from rollbook.domain.messages import tr
from rollbook.domain.refusal import Refusal
from rollbook.domain.value import json_data
from rollbook.infrastructure.html import rendering
from rollbook.infrastructure.html.assets import inlined
from rollbook.infrastructure.web.feed import POLL, Feed, Snapshot

USUAL_PORT = 8420
KEEP_ALIVE = 15
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
T = TypeVar("T")
View = Callable[[Request, Snapshot], Response]


class Site:
    def __init__(self, feed: Feed, token: str) -> None:
        self.feed, self.token = feed, token
        self.is_stopping: Callable[[], bool] = lambda: False
        # One thread reads the book, so that a roomful of phones costs one connection.
        self._reader = ThreadPoolExecutor(1)
        views = {
            "": self.page,
            "events": self.events,
            "explain/{number:int}": self.explain,
            "export.jsonl": self.export,
        }
        self.app = Starlette(routes=[Route(f"/{{token}}/{path}", self._guarded(view)) for path, view in views.items()])

    async def _reading(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._reader, work)

    def _guarded(self, view: View) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            if hmac.compare_digest(request.path_params["token"].encode(), self.token.encode()):
                response = await self._reading(lambda: view(request, self.feed.latest()))
            else:
                response = PlainTextResponse(tr("That is not this table's address. Ask the GM for it."), 403)
            response.headers.update(_HEADERS)
            return response

        return endpoint

    def page(self, request: Request, now: Snapshot) -> Response:
        html = (
            rendering.templates()
            .get_template("live.html")
            .render(
                title=now.page.heading,
                subtitle=now.page.game.title,
                **inlined("live"),
                entries=reversed(now.entries),
                sheets=now.sheets,
                receipt=now.page.receipts[-1],
            )
        )
        return HTMLResponse(html)

    def explain(self, request: Request, now: Snapshot) -> Response:
        try:
            return HTMLResponse(self.feed.explanation(request.path_params["number"]))
        except Refusal as refusal:
            return PlainTextResponse(str(refusal), 404)

    def export(self, request: Request, now: Snapshot) -> Response:
        return Response("".join(now.page.lines), media_type="application/x-ndjson")

    def events(self, request: Request, now: Snapshot) -> Response:
        return StreamingResponse(
            self._updates(request.headers.get("last-event-id", "")), media_type="text/event-stream"
        )

    async def _updates(self, receipt: str) -> AsyncIterator[str]:
        """Each event's id is the latest receipt, which a browser sends back when it reconnects."""
        sent, quiet = None, 0.0
        yield "retry: 1000\n\n"
        while not self.is_stopping():
            now = await self._reading(self.feed.latest)
            if now is not sent:
                yield f"id: {now.page.receipts[-1]}\ndata: {json.dumps(json_data(now.update(receipt, sent)))}\n\n"
                sent, receipt = now, now.page.receipts[-1]
            if (quiet := quiet + POLL) > KEEP_ALIVE:
                quiet = 0
                yield ": still here\n\n"
            await asyncio.sleep(POLL)


def listen(lan: bool, port: int | None) -> socket.socket:
    host = "0.0.0.0" if lan else "127.0.0.1"
    try:
        return socket.create_server((host, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(lan, 0)
        raise Refusal(
            tr("Port {port} cannot be used ({problem}). Choose another with --port.", port=port, problem=error.strerror)
        ) from None


def own_address(lan: bool) -> str:
    if not lan:
        return "127.0.0.1"
    # Connecting a datagram socket sends nothing: it only asks which of our addresses faces the network.
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return socket.gethostname()


def run(feed: Feed, token: str, listener: socket.socket) -> None:
    site = Site(feed, token)
    server = uvicorn.Server(uvicorn.Config(site.app, log_level="error", lifespan="off", timeout_graceful_shutdown=3))
    site.is_stopping = lambda: server.should_exit
    with suppress(KeyboardInterrupt):
        server.run([listener])
