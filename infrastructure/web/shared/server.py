"""Listening, and running one or more sites until Ctrl-C."""

import errno
import socket
from collections.abc import Sequence
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp, Receive, Scope, Send

from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.infrastructure.web.shared.connections import ACCEPTED_AT_ONCE, http_for, room_for_connections

USUAL_PORT = 8420

Served = Sequence[tuple[ASGIApp, socket.socket]]


def listen_on(host: str, port: int | None, usual: int, option: str = "--port") -> socket.socket:
    """With no port given, the usual one or else any that is free."""
    try:
        return socket.create_server((host, usual if port is None else port))
    except (OSError, UnicodeError, TypeError) as error:
        if getattr(error, "errno", None) not in (errno.EADDRINUSE, errno.EACCES):
            raise Refusal(
                tr("{host} is not an address of this machine. To show it all the same, add --lan.", host=short(host))
            ) from None
        if port is None:
            return listen_on(host, 0, usual)
        raise Refusal(
            tr("Port {port} cannot be used. Choose another with {option}.", port=port, option=option)
        ) from None


def moved_port(listener: socket.socket, asked: int | None, usual: int) -> tuple[str, ...]:
    """A warning, if the usual port was busy."""
    if asked is not None or (port := listener.getsockname()[1]) == usual:
        return ()
    return (tr("Port {usual} is busy, so this uses {port}. Is Rollbook already running?", usual=usual, port=port),)


class Server(uvicorn.Server):
    """Each site answers on its own socket alone. One that has a `stop` method is told when to let its waiters go."""

    def __init__(self, served: Served) -> None:
        self._sites = {listener.getsockname()[1]: site for site, listener in served}
        self._listeners = [listener for _, listener in served]
        if len(self._sites) < len(served):
            raise ValueError("Each site needs a port of its own.")
        for listener in self._listeners:
            # Or a reply's body waits 40 ms behind its headers.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        config = uvicorn.Config(
            self._dispatch,
            interface="asgi3",
            loop="asyncio",
            http=http_for(room_for_connections()),
            backlog=ACCEPTED_AT_ONCE,
            log_level="error",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            timeout_keep_alive=30,
            timeout_graceful_shutdown=1,
        )
        super().__init__(config)

    def serve_until_stopped(self) -> None:
        with suppress(KeyboardInterrupt):
            self.run(self._listeners)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        for listener in self._listeners:
            # asyncio has one number for how many it accepts at once and how many may queue.
            listener.listen(socket.SOMAXCONN)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for site in self._sites.values():
            if stop := getattr(site, "stop", None):
                stop()
        await super().shutdown(sockets)

    async def _dispatch(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._sites[scope["server"][1]](scope, receive, send)


def run(served: Served) -> None:
    Server(served).serve_until_stopped()
