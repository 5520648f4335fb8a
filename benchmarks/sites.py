"""The two servers that phones.py measures, each in a process of its own. Usage: sites.py [BOOK]

It prints its port and token, and then its processor time for each line that it reads.
"""

import asyncio
import sys
import threading
import time

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from rollbook.infrastructure.application.access import Access
from rollbook.infrastructure.application.service import Rollbook
from rollbook.infrastructure.web.players.site import PlayersSite
from rollbook.infrastructure.web.shared import server


def bare_site() -> ASGIApp:
    """What is posted goes to all who wait. Nothing is decided, stored or rendered."""
    waiting: list[asyncio.Future[bytes]] = []

    async def view(request: Request) -> Response:
        waiting.append(asyncio.get_running_loop().create_future())
        return Response(await waiting[-1], media_type="application/json")

    async def play(request: Request) -> Response:
        body = await request.body()
        while waiting:
            waiting.pop().set_result(body)
        return Response(b"{}", media_type="application/json")

    return Starlette(routes=[Route("/{token}/view", view), Route("/{token}/play", play, methods=["POST"])])


def main(book: str | None = None) -> None:
    site, token = bare_site(), "bare"
    if book:
        app = Rollbook(book)
        site = PlayersSite(app, Access(app.listings()[-1]), play=True)
        token = site.token
    listener = server.listen_on("127.0.0.1", 0, 0)
    running = server.Server([(site, listener)])

    def report() -> None:
        for _ in sys.stdin:
            print(time.process_time(), flush=True)
        running.should_exit = True

    print(listener.getsockname()[1], token, flush=True)
    threading.Thread(target=report, daemon=True).start()
    running.serve_until_stopped()


if __name__ == "__main__":
    main(*sys.argv[1:])
