"""Copying a WAL into its book at a pause in play, so that the one file is nearly always the whole book."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count

PAUSE = 1.0
"""In seconds since the last commit."""
_MOST_TRIES = 30
_MOST_COMMITS = 200
"""A script makes no pause, and its WAL must not grow for ever."""


class Checkpoints:
    """The entries are safe in the WAL meanwhile, so nothing here raises."""

    def __init__(self, checkpoint: Callable[[], bool]) -> None:
        """`checkpoint` says whether it got through."""
        self._checkpoint = checkpoint
        self._commits = count(1)
        self._written: float | None = None
        self._waiter: threading.Thread | None = None
        self._closing = threading.Event()
        self._lock = threading.Lock()

    def committed(self) -> None:
        with self._lock:
            self._written = time.monotonic()
            if self._waiter is None:
                with suppress(RuntimeError):  # No thread can be had. Closing will see to it.
                    waiter = threading.Thread(target=self._await_pause, name="rollbook-checkpoints", daemon=True)
                    waiter.start()
                    self._waiter = waiter
        if next(self._commits) % _MOST_COMMITS == 0:
            self.now()

    def now(self) -> None:
        written = self._written
        if written is not None and self._checkpoint():
            with self._lock:
                if self._written == written:
                    self._written = None

    def close(self) -> None:
        self._closing.set()
        if waiter := self._waiter:
            waiter.join()
        self._closing.clear()
        self.now()
        self._written = None

    def _await_pause(self) -> None:
        tries = 0
        while True:
            closing = self._closing.wait(PAUSE / 2)
            with self._lock:
                if closing or self._written is None or tries == _MOST_TRIES:
                    self._waiter = None
                    return
                paused = time.monotonic() - self._written >= PAUSE
            tries = tries + 1 if paused else 0
            if paused:
                self.now()
