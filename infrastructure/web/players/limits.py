"""How much one seat, or one address with no seat, may ask of the server."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rollbook.domain.kernel.value import Value
from rollbook.infrastructure.web.players.rejections import too_often

_MOST_REMEMBERED = 10_000


class Rate(Value):
    burst: int
    per_second: float
    at_once: int


class Limits(Value):
    seat: Rate = Rate(40, 10, 4)
    address: Rate = Rate(120, 10, 64)
    """For each kind of request that names no seat. A whole class may be behind one address."""
    waiting: int = 500
    """How many requests from one address may wait for news."""
    body_bytes: int = 4096
    body_seconds: float = 3


class Allowance:
    """A token bucket for each sender."""

    def __init__(self, rate: Rate, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate, self._clock = rate, clock
        self._left: dict[str, tuple[float, float]] = {}
        self._busy: Counter[str] = Counter()

    @contextmanager
    def spent_by(self, sender: str) -> Iterator[None]:
        rate, now = self._rate, self._clock()
        left, then = self._left.pop(sender, (rate.burst, now))
        left = min(rate.burst, left + (now - then) * rate.per_second)
        allowed = left >= 1 and self._busy[sender] < rate.at_once
        self._left[sender] = (left - 1 if allowed else left, now)
        if len(self._left) > _MOST_REMEMBERED:
            del self._left[next(iter(self._left))]
        if not allowed:
            raise too_often((1 - left) / rate.per_second)
        with counted(self._busy, sender):
            yield


@contextmanager
def counted(busy: Counter[str], sender: str) -> Iterator[None]:
    busy[sender] += 1
    try:
        yield
    finally:
        busy[sender] -= 1
        if not busy[sender]:
            del busy[sender]
