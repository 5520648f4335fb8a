"""Showing a result, with progress while it is worked out, and one line in place of a traceback."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rollbook.cli import terminal
from rollbook.cli.text.lines import as_lines
from rollbook.domain.messages import tr
from rollbook.domain.refusal import InternalError, Refusal
from rollbook.infrastructure import progress
from rollbook.infrastructure.application.results import Exported, Result
from rollbook.infrastructure.replies.results import Shown


def show(result: Result, *, json: bool) -> None:
    if isinstance(result, Shown):
        return
    if json:
        from rollbook.infrastructure.replies.reply import as_json

        terminal.say_json(as_json(result))
        return
    if isinstance(result, Exported) and result.content is not None:
        terminal.write([result.content])
    else:
        terminal.say(as_lines(result))
    for warning in result.warnings:
        terminal.complain(tr("warning: {warning}", warning=warning))


@contextmanager
def watched() -> Iterator[None]:
    """Whatever goes wrong inside, other than a refusal or a closed output, is a bug of ours."""
    watching = progress.watcher.set(terminal.Ticker() if sys.stderr is not None and sys.stderr.isatty() else None)
    try:
        yield
    except (Refusal, InternalError, terminal.OutputClosed, EOFError):
        raise
    except Exception as error:
        raise InternalError(f"{type(error).__name__}: {error}") from error
    finally:
        progress.watcher.reset(watching)
