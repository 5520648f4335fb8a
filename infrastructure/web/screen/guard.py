"""Who may speak to the screen: a page of its own, in a browser on this machine, that has its token."""

import secrets
import socket

from starlette.requests import Request

from rollbook.infrastructure.web.shared import requests, server

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8421
_FORWARDED = frozenset({"forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-real-ip"})
HEADERS = {
    **requests.HEADERS,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def listen(port: int | None) -> socket.socket:
    return server.listen_on(LOOPBACK, port, USUAL_PORT)


class Guard:
    """Its token is new at each start, and is kept nowhere."""

    def __init__(self, port: int) -> None:
        self.token = secrets.token_urlsafe(24)
        self.url = f"http://{LOOPBACK}:{port}/{self.token}/"
        ending = "" if port == 80 else f":{port}"
        self._hosts = {LOOPBACK + ending, "localhost" + ending}

    def admits(self, request: Request) -> bool:
        """Another `Host` is a name that someone has pointed at this machine. Another `Origin` is another page.

        No proxy may pass it on.
        """
        host, token = request.headers.get("host", ""), request.path_params.get("token", "")
        return (
            requests.is_token(token, self.token)
            and host in self._hosts
            and _FORWARDED.isdisjoint(request.headers)
            and request.headers.get("origin", f"http://{host}") == f"http://{host}"
        )
