"""What a phone asks for."""

import asyncio
from typing import Annotated, TypeVar
from urllib.parse import urlsplit

from msgspec import Meta
from starlette.requests import ClientDisconnect, Request

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import Value, replace
from rollbook.infrastructure.locales import LANGUAGES
from rollbook.infrastructure.web.players.limits import Limits
from rollbook.infrastructure.web.players.rejections import malformed
from rollbook.infrastructure.web.shared import requests

LONGEST_WAIT = 25

T = TypeVar("T")
Number = Annotated[int, Meta(ge=0, lt=10**9)]


class Query(Value):
    """The parameters of every route, as docs/routes.md gives them."""

    session: str = ""
    lang: str = ""
    after: str = ""
    shown: str = ""
    wait: Annotated[float, Meta(ge=0)] = 0
    who: Number = 0
    before: Number = 0
    numbers: tuple[Number, ...] = ()
    q: str = ""


def query(request: Request) -> Query:
    """A language that Rollbook does not speak is left out."""
    try:
        given = requests.query(request, Query)
    except requests.Malformed as error:
        raise malformed(str(error)) from None
    return replace(given, lang=chosen_language(request), wait=min(given.wait, LONGEST_WAIT))


def chosen_language(request: Request) -> str:
    code = request.query_params.get("lang", "")
    return code if code in LANGUAGES else ""


def sender(request: Request) -> str:
    return request.client.host if request.client else ""


async def body(request: Request, shape: type[T], limits: Limits) -> T:
    """Another site's page cannot send JSON here without asking first, and is never told that it may."""
    if not _is_from_here(request):
        raise Refusal(tr("That request comes from another site's page."), code="foreign")
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise malformed(tr("its {header} must be {value}", header="Content-Type", value="application/json"))
    try:
        async with asyncio.timeout(limits.body_seconds):
            return await requests.body(request, shape, limits.body_bytes)
    except (TimeoutError, ClientDisconnect):
        raise Refusal(tr("That request took too long to arrive. Send it again."), code="too-slow") from None
    except requests.TooLarge:
        raise Refusal(tr("A request holds at most {limit} bytes.", limit=limits.body_bytes), code="too-large") from None
    except requests.Malformed as error:
        raise malformed(str(error)) from None


def _is_from_here(request: Request) -> bool:
    origin = request.headers.get("origin")
    try:
        return origin is None or urlsplit(origin).netloc.lower() == request.headers.get("host", "?").lower()
    except ValueError:
        return False
