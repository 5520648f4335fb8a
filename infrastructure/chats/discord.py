"""Sending one message through a Discord webhook."""

import re
from importlib.metadata import version

import httpx

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal

LONGEST_MESSAGE = 2000
PATIENCE = 15
_LONGEST_WAIT = 86_400
_NO_EMBEDS = 4
_DISCORD = r"https://(?:(?:canary|ptb)\.)?discord(?:app)?\.com/api/(?:v[0-9]+/)?webhooks/[0-9]+/[\w-]+/?(?:\?[\w=&]*)?"
_STAND_IN = r"http://(?:127\.0\.0\.1|localhost|\[::1\]):[0-9]{1,5}/[\w/?=&.-]*"


class Gone(Exception):
    """Discord asks that such a webhook is never tried again."""


class NotSent(Exception):
    """Its words never hold the address."""

    def __init__(self, problem: str, *, wait: float = 0, is_rejected: bool = False) -> None:
        super().__init__(problem)
        self.wait, self.is_rejected = wait, is_rejected


def check_address(address: str) -> None:
    if not re.fullmatch(f"{_DISCORD}|{_STAND_IN}", address, re.ASCII):
        raise Refusal(
            tr(
                "That is not the address of a Discord webhook. In the channel's settings, choose Integrations, "
                "Webhooks, and Copy Webhook URL."
            )
        )


def length(text: str) -> int:
    """In UTF-16 units, which is never less than Discord counts."""
    return len(text.encode("utf-16-le")) // 2


def send(address: str, content: str) -> float:
    """Gives the seconds to wait before the next."""
    try:
        reply = httpx.post(
            httpx.URL(address).copy_set_param("wait", "true"),
            json={"content": content, "allowed_mentions": {"parse": []}, "flags": _NO_EMBEDS},
            headers={"User-Agent": f"DiscordBot (rollbook, {version('rollbook')})"},
            timeout=PATIENCE,
            trust_env=address.startswith("https"),
        )
    except (httpx.HTTPError, httpx.InvalidURL, OverflowError):
        raise NotSent(tr("The chat cannot be reached.")) from None
    status = reply.status_code
    if status in (401, 404):
        raise Gone
    if status == 429:
        raise NotSent(tr("The chat asks for a pause."), wait=_retry_after(reply))
    if not reply.is_success:
        raise NotSent(tr("The chat answers with the error {status}.", status=status), is_rejected=status == 400)
    is_spent = reply.headers.get("X-RateLimit-Remaining") == "0"
    return _seconds(reply.headers.get("X-RateLimit-Reset-After")) if is_spent else 0


def _retry_after(reply: httpx.Response) -> float:
    try:
        return _seconds(reply.json()["retry_after"])
    except (ValueError, LookupError, TypeError):
        return _seconds(reply.headers.get("Retry-After"))


def _seconds(given: object) -> float:
    return min(float(str(given)), _LONGEST_WAIT) if re.fullmatch(r"[0-9]+(?:\.[0-9]+)?", str(given)) else 1
