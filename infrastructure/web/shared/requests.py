"""Reading a request into a typed value, for both sites. Nothing in it is trusted."""

import hmac
from functools import cache
from typing import TypeVar

import msgspec
from starlette.requests import Request
from starlette.responses import Response

HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}

T = TypeVar("T")
S = TypeVar("S", bound=msgspec.Struct)


class Malformed(Exception):
    """Says which field is wrong, in msgspec's words."""


class TooLarge(Exception):
    pass


def is_token(given: str, token: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), token.encode())


def query(request: Request, shape: type[S]) -> S:
    """An empty parameter is one left out. A field whose default is a tuple takes a list with commas."""
    given = {
        field.name: list(filter(None, text.split(","))) if field.default == () else text
        for field in _fields(shape)
        if (text := request.query_params.get(field.name))
    }
    try:
        return msgspec.convert(given, shape, strict=False)
    except msgspec.ValidationError as error:
        raise Malformed(error) from None


async def body(request: Request, shape: type[T], largest: int) -> T:
    """JSON of at most `largest` bytes."""
    if int(request.headers.get("content-length") or 0) > largest:
        raise TooLarge
    sent = bytearray()
    async for chunk in request.stream():
        sent += chunk
        if len(sent) > largest:
            raise TooLarge
    try:
        return msgspec.json.decode(sent, type=shape)
    except (msgspec.MsgspecError, ValueError, RecursionError) as error:
        raise Malformed(error) from None


def as_json(fields: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(fields), status, media_type="application/json")


@cache
def _fields(shape: type[msgspec.Struct]) -> tuple[msgspec.structs.FieldInfo, ...]:
    return msgspec.structs.fields(shape)
