"""A thread for work that waits on the book."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Any, TypeVar

from rollbook.infrastructure.locales import in_language

T = TypeVar("T")


class Worker:
    """It does one thing at a time. Unlike an executor's, its thread does not keep the program from stopping."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[tuple[Future[Any], Callable[[], Any], str] | None] = SimpleQueue()
        threading.Thread(target=self._work, daemon=True).start()

    def do(self, job: Callable[[], T], language: str = "en") -> "asyncio.Future[T]":
        done: Future[T] = Future()
        self._jobs.put((done, job, language))
        return asyncio.wrap_future(done)

    def retire(self) -> None:
        self._jobs.put(None)

    def _work(self) -> None:
        for done, job, language in iter(self._jobs.get, None):
            if done.set_running_or_notify_cancel():
                try:
                    with in_language(language):
                        done.set_result(job())
                except Exception as error:
                    done.set_exception(error)
