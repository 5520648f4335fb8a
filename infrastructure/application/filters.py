"""Which entries of a log are wanted."""

from typing import NamedTuple


class LogFilter(NamedTuple):
    who: str | None = None
    scene: str | None = None
    kinds: tuple[str, ...] = ()
    span: range | None = None
    last: int | None = None
