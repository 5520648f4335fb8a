"""Who may speak to the screen: a page of its own, in a browser on this machine, that has its token."""

import hmac
import secrets
import socket

from starlette.requests import Request

from rollbook.domain.messages import tr
from rollbook.domain.refusal import Refusal

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8421
HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        raise Refusal(
            tr("Port {port} cannot be used ({problem}). Choose another with --port.", port=port, problem=error.strerror)
        ) from None


class Guard:
    """Its token is new at each start, and is kept nowhere."""

    def __init__(self, port: int) -> None:
        self.token = secrets.token_urlsafe(24)
        self.url = f"http://{LOOPBACK}:{port}/{self.token}/"
        ending = "" if port == 80 else f":{port}"
        self._hosts = {LOOPBACK + ending, "localhost" + ending}

    def admits(self, request: Request) -> bool:
        """Another `Host` is a name that someone has pointed at this machine. Another `Origin` is another page."""
        host, token = request.headers.get("host", ""), request.path_params.get("token", "")
        return (
            hmac.compare_digest(token.encode(errors="replace"), self.token.encode())
            and host in self._hosts
            and request.headers.get("origin", f"http://{host}") == f"http://{host}"
        )
