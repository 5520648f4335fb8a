"""A way for long work to be watched, without knowing who watches."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

Watcher = Callable[[str, int | None, int], None]
"""Given what is being done, how many are done so far (None when it is over), and of how many (0 if unknown)."""

watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)
_EVERY = 256


def tracked(items: Iterable[T], doing: str, total: int = 0) -> Iterable[T]:
    watch = watcher.get()
    return _watched(items, doing, total, watch) if watch else items


def _watched(items: Iterable[T], doing: str, total: int, watch: Watcher) -> Iterator[T]:
    try:
        for count, item in enumerate(items):
            if not count % _EVERY:
                watch(doing, count, total)
            yield item
    finally:
        watch(doing, None, total)
