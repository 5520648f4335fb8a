"""A thread for work that waits on the book."""

import asyncio
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from rollbook.infrastructure.locales import in_language

T = TypeVar("T")
_Job = tuple[Future[Any], Callable[[], Any], str]


class Worker:
    """It does one thing at a time. Unlike an executor's, its thread does not keep the program from stopping."""

    def __init__(self) -> None:
        self._queues: dict[str, deque[_Job]] = {}
        self._changed, self._is_retired = threading.Condition(), False
        threading.Thread(target=self._work, daemon=True).start()

    def do(self, job: Callable[[], T], language: str = "en", *, queue: str = "") -> "asyncio.Future[T]":
        """The queues take turns, so that a long one holds up no other."""
        done: Future[T] = Future()
        with self._changed:
            self._queues.setdefault(queue, deque()).append((done, job, language))
            self._changed.notify()
        return asyncio.wrap_future(done)

    def retire(self) -> None:
        """Once it has done what it was given."""
        with self._changed:
            self._is_retired = True
            self._changed.notify()

    def _next(self) -> _Job | None:
        with self._changed:
            self._changed.wait_for(lambda: self._queues or self._is_retired)
            if not self._queues:
                return None
            jobs = self._queues.pop(queue := next(iter(self._queues)))
            job = jobs.popleft()
            if jobs:
                self._queues[queue] = jobs
            return job

    def _work(self) -> None:
        for done, job, language in iter(self._next, None):
            if done.set_running_or_notify_cancel():
                try:
                    with in_language(language):
                        done.set_result(job())
                except Exception as error:
                    done.set_exception(error)
