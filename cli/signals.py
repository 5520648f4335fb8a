"""Leaving cleanly when the terminal is closed or the system asks, so that the book is closed too."""

import signal
from typing import NoReturn

_STOPPING = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM", "SIGBREAK") if hasattr(signal, name)]


def stop_cleanly() -> None:
    """A signal that is already ignored, as under `nohup`, stays so."""
    for number in _STOPPING:
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _stop)


def let_finish() -> None:
    """A closing terminal can send several signals, and none must cut the book's closing short."""
    for number in _STOPPING:
        if signal.getsignal(number) is _stop:
            signal.signal(number, lambda *_: None)


def _stop(number: int, _: object) -> NoReturn:
    let_finish()
    raise SystemExit(128 + number)  # An event loop would swallow any other exception.
