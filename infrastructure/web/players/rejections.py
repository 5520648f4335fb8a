"""The ways that a request is turned down, each with the code and status that docs/routes.md gives."""

import math

from starlette.responses import Response

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.infrastructure.web.shared.requests import as_json

_STATUS = {
    "malformed": 400,
    "read-only": 403,
    "foreign": 403,
    "unseated": 403,
    "not-found": 404,
    "too-slow": 408,
    "ended": 409,
    "changed": 409,
    "stale": 409,
    "diverged": 409,
    "too-large": 413,
    "refused": 422,
    "too-often": 429,
    "unavailable": 503,
}


def rejection(refusal: Refusal) -> Response:
    """One with no code is about the book, and may name the GM's files, so its words are kept back."""
    if refusal.fields.get("code") in (None, "unavailable"):
        refusal = unavailable()
    code = str(refusal.fields["code"])
    response = as_json({"error": str(refusal), "code": code}, _STATUS.get(code, 422))
    if code in ("too-often", "unavailable"):
        response.headers["Retry-After"] = str(refusal.fields.get("wait", 1))
    if code in ("too-slow", "too-large"):
        response.headers["Connection"] = "close"
    return response


def unavailable() -> Refusal:
    return Refusal(tr("The GM's book cannot be used just now."), code="unavailable")


def too_often(wait: float) -> Refusal:
    return Refusal(tr("That is too many requests. Wait a moment."), code="too-often", wait=max(1, math.ceil(wait)))


def malformed(problem: str) -> Refusal:
    return Refusal(tr("That request cannot be read ({problem}).", problem=problem[:120]), code="malformed")
