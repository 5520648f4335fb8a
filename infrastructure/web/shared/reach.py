"""The address at which players reach this machine: on its own network, or through a proxy."""

import re
import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Receive, Scope, Send

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import Value
from rollbook.infrastructure.web.shared import server

_NOT_A_ROOM = re.compile(
    r"tun|tap|wg|utun|ppp|ipsec|tailscale|zt|docker|br-|veth|virbr|vmnet|vbox|.*(?:vpn|virtual|wireguard)",
    re.IGNORECASE,
)
"""How adapters are named that lead to a VPN or to this machine's own guests."""


class Reach(Value):
    root: str
    """The players' address, up to the token."""
    others: tuple[str, ...] = ()
    """The same on this machine's other networks."""
    lan: bool = False
    is_public: bool = False
    warnings: tuple[str, ...] = ()


def own_addresses() -> list[str]:
    """The likeliest to be the table's network first."""
    found = [
        (bool(_NOT_A_ROOM.match(adapter.nice_name)), ip_address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    ranked = sorted(found, key=lambda each: (not each[1].is_private, each[0], -each[1].packed[0]))
    return [str(address) for _, address in ranked if not (address.is_loopback or address.is_link_local)]


def listen(lan: bool, host: str | None, port: int | None, option: str = "--port") -> socket.socket:
    return server.listen_on("0.0.0.0" if lan else host or "127.0.0.1", port, server.USUAL_PORT, option)


def reach_of(
    listener: socket.socket,
    port: int | None,
    *,
    lan: bool = False,
    host: str | None = None,
    public_url: str | None = None,
) -> Reach:
    """`port` is the one that was asked for."""
    own = listener.getsockname()[1]
    hosts = dict.fromkeys([*filter(None, [host]), *(own_addresses() if lan else ())]) or ["127.0.0.1"]
    first, *others = (f"http://{each}:{own}" for each in hosts)
    warnings = server.moved_port(listener, port, server.USUAL_PORT)
    if public_url:
        return Reach(_public_root(public_url), (first, *others), lan, True, warnings)
    return Reach(first, tuple(others), lan or bool(host), False, warnings)


def _public_root(url: str) -> str:
    if not re.fullmatch(r"https://[0-9A-Za-z.-]+(?::[0-9]{1,5})?(?:/[\w~-][\w.~-]*)*/?", url, re.ASCII):
        raise Refusal(tr("--public-url takes an https address, as in https://table.example.org"))
    parts = urlsplit(url)
    return f"https://{parts.netloc.lower().removesuffix(':443')}{parts.path.rstrip('/')}"


class BehindProxy:
    """An ASGI application that believes a proxy on this machine, and no other, about whom it speaks for."""

    def __init__(self, site: ASGIApp, root: str) -> None:
        self._site, self._public = site, urlsplit(root)
        self.stop = getattr(site, "stop", None)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        public, headers = self._public, MutableHeaders(scope=scope)
        if ip_address(scope["client"][0]).is_loopback:
            # Only the last is the proxy's own word. Those before it are what the sender claimed.
            if sender := ",".join(headers.getlist("x-forwarded-for")).rpartition(",")[2].strip():
                scope["client"] = (sender, 0)
            if sender or headers.get("origin") == f"https://{public.netloc}":
                scope["scheme"], headers["host"] = "https", public.netloc
            if public.path and scope["path"].startswith(f"{public.path}/"):
                scope["path"] = scope["path"].removeprefix(public.path)
        await self._site(scope, receive, send)


def served(site: ASGIApp, reach: Reach) -> ASGIApp:
    return BehindProxy(site, reach.root) if reach.is_public else site
