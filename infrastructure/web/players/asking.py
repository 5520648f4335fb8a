"""Reading what a request asks for. Nothing in it is trusted."""

import asyncio
import re
from typing import TypeVar
from urllib.parse import urlsplit

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.infrastructure.web.players.limits import Limits
from rollbook.infrastructure.web.players.rejections import malformed

LONGEST_WAIT = 25

T = TypeVar("T")


def sender(request: Request) -> str:
    return request.client.host if request.client else ""


def number(request: Request, name: str) -> int:
    """0 if it is left out."""
    return _whole(request.query_params.get(name) or "0", name)


def numbers(request: Request, name: str, *, most: int) -> list[int]:
    return [_whole(text, name) for text in request.query_params.get(name, "").split(",")[:most] if text]


def entry(request: Request) -> int:
    """The number in the path. Starlette's own converter fails on one with more digits than `int` will read."""
    if not re.fullmatch("[0-9]{1,99}", text := request.path_params["number"]):
        raise HTTPException(404)
    return int(text)


def _whole(text: str, name: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise malformed(tr("{field} takes a whole number", field=name))
    return int(text)


def patience(request: Request) -> float:
    try:
        seconds = float(request.query_params.get("wait") or 0)
    except ValueError:
        seconds = -1
    if not seconds >= 0:
        raise malformed(tr("{field} takes a number of seconds", field="wait"))
    return min(seconds, LONGEST_WAIT)


async def body(request: Request, shape: type[T], limits: Limits) -> T:
    """Another site's page cannot send JSON here without asking first, and is never told that it may."""
    if not _is_from_here(request):
        raise Refusal(tr("That request comes from another site's page."), code="foreign")
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise malformed(tr("its {header} must be {value}", header="Content-Type", value="application/json"))
    try:
        async with asyncio.timeout(limits.body_seconds):
            sent = await _at_most(request, limits.body_bytes)
    except (TimeoutError, ClientDisconnect):
        raise Refusal(tr("That request took too long to arrive. Send it again."), code="too-slow") from None
    try:
        return msgspec.json.decode(sent, type=shape)
    except (msgspec.MsgspecError, ValueError, RecursionError) as error:
        raise malformed(str(error)) from None


def _is_from_here(request: Request) -> bool:
    origin = request.headers.get("origin")
    try:
        return origin is None or urlsplit(origin).netloc.lower() == request.headers.get("host", "?").lower()
    except ValueError:
        return False


async def _at_most(request: Request, limit: int) -> bytes:
    too_large = Refusal(tr("A request holds at most {limit} bytes.", limit=limit), code="too-large")
    if int(request.headers.get("content-length") or 0) > limit:
        raise too_large
    sent = b""
    async for chunk in request.stream():
        if len(sent := sent + chunk) > limit:
            raise too_large
    return sent
