"""What surrounds every command: progress at a terminal, and one clear line in place of a traceback."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rollbook.cli import terminal
from rollbook.domain.refusal import Refusal
from rollbook.infrastructure import progress
from rollbook.infrastructure.logformat.sessions import INCONSISTENT


@contextmanager
def refusing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(f"{error.filename or 'A file'} cannot be used: {error.strerror or error}.") from None
    except INCONSISTENT as error:
        if os.environ.get("ROLLBOOK_DEBUG"):
            raise
        raise Refusal(
            f"Rollbook met something it did not expect ({type(error).__name__}). If verify fails, the log was "
            "forged. If not, the fault is Rollbook's, and ROLLBOOK_DEBUG=1 shows where."
        ) from error


@contextmanager
def guarded() -> Iterator[None]:
    watching = progress.watcher.set(terminal.Ticker() if sys.stderr is not None and sys.stderr.isatty() else None)
    try:
        with refusing():
            yield
    finally:
        progress.watcher.reset(watching)
