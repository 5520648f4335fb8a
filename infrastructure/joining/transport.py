"""One request and its reply. No proxy is used and no redirect is followed, so a secret goes nowhere else."""

import http.client
import socket
import ssl
import threading
import time
from contextlib import closing, suppress
from typing import Protocol

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import Value
from rollbook.infrastructure.joining.address import Address

LONGEST_SILENCE = 10.0
LONGEST_REPLY = 40.0
"""Both in seconds, beyond any wait that was asked for."""
LARGEST_REPLY = 64_000_000


class Unanswered(Refusal):
    """Nothing usable came back, so what was sent may or may not have been done."""

    def __init__(self, message: str, *, retry_after: float | None = None) -> None:
        super().__init__(message, code="unavailable")
        self.retry_after = retry_after


class Reply(Value):
    status: int
    body: bytes
    retry_after: str = ""


class Transport(Protocol):
    """The way to one table, and the clock that is waited by."""

    address: Address

    def send(self, route: str, body: bytes | None, wait: float) -> Reply:
        """A body makes it a POST. It raises `Unanswered`."""

    def now(self) -> float: ...

    def sleep(self, seconds: float) -> None: ...


class Http:
    def __init__(self, address: Address) -> None:
        self.address = address

    def now(self) -> float:
        return time.monotonic()

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    def send(self, route: str, body: bytes | None, wait: float) -> Reply:
        address, place = self.address, self.address.place
        kind = http.client.HTTPSConnection if address.secure else http.client.HTTPConnection
        try:
            with closing(kind(address.host, address.port, timeout=LONGEST_SILENCE)) as connection:
                connection.connect()
                return self._exchange(connection, route, body, wait)
        except TimeoutError:
            raise Unanswered(
                tr("The table at {place} is not answering. Check the network, or ask the GM.", place=place)
            ) from None
        except ssl.SSLError:
            raise Unanswered(
                tr("No secure connection could be made to {place}. Does its address start with http://?", place=place)
            ) from None
        except (OSError, http.client.IncompleteRead):
            raise Unanswered(
                tr("The table at {place} cannot be reached. Check the address, and that serve is running.", place=place)
            ) from None
        except (http.client.HTTPException, ValueError):
            raise not_a_table(address) from None

    def _exchange(self, connection: http.client.HTTPConnection, route: str, body: bytes | None, wait: float) -> Reply:
        line, overdue = connection.sock, threading.Event()

        def cut_off() -> None:
            overdue.set()
            with suppress(OSError):
                line.shutdown(socket.SHUT_RDWR)

        # A reply that comes a byte at a time is never silent for long.
        timer = threading.Timer(wait + LONGEST_REPLY, cut_off)
        timer.daemon = True
        timer.start()
        try:
            line.settimeout(wait + LONGEST_SILENCE)
            headers = {"Content-Type": "application/json"} if body else {}
            connection.request("POST" if body else "GET", self.address.path + route, body, headers)
            with connection.getresponse() as response:
                return Reply(response.status, self._body(response), response.getheader("Retry-After", ""))
        finally:
            timer.cancel()
            if overdue.is_set():
                raise TimeoutError

    def _body(self, response: http.client.HTTPResponse) -> bytes:
        body = bytearray()
        while chunk := response.read(65_536):
            body += chunk
            if len(body) + (response.length or 0) > LARGEST_REPLY:
                raise too_much(self.address)
        if response.length:
            raise http.client.IncompleteRead(b"")
        return bytes(body)


def not_a_table(address: Address) -> Unanswered:
    return Unanswered(
        tr("What {place} sends makes no sense for a Rollbook table. Check the address.", place=address.place)
    )


def too_much(address: Address) -> Unanswered:
    return Unanswered(tr("{place} sends more than any table would. Check the address.", place=address.place))
