"""Showing a result, with progress while it is worked out, and one line in place of a traceback."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from rollbook.cli import terminal
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.domain.kernel.refusal import InternalError, Refusal
from rollbook.infrastructure import progress
from rollbook.infrastructure.files.writing import make_private
from rollbook.infrastructure.present.json.results import Shown
from rollbook.infrastructure.present.text.lines import as_lines
from rollbook.infrastructure.results import ClassReport, Exported, Result

_STEERING = lazy_pattern("[\\x00-\\x08\\x0b-\\x1f\\x7f-\\x9f\\u2028\\u2029\\u202a-\\u202e\\u2066-\\u2069]")


def show(result: Result, *, json: bool) -> None:
    if isinstance(result, Shown):
        return
    content = result.content if isinstance(result, Exported | ClassReport) else None
    if content is not None and (not isinstance(result, Exported) or result.gm):
        _keep_output_private()
    if json:
        from rollbook.infrastructure.present.json.reply import as_json

        terminal.say_json(as_json(result))
        return
    if content is not None:
        _print_export(content)
    else:
        terminal.say(as_lines(result))
    for warning in result.warnings:
        terminal.complain(tr("warning: {warning}", warning=warning))


def _print_export(content: bytes) -> None:
    """A pipe or a file gets the exact bytes. A terminal gets each control character spelt out, as in JSON."""
    if sys.stdout.isatty():
        text = content.decode("utf-8-sig", "replace").replace("\r\n", "\n")
        terminal.write([_STEERING.sub(lambda found: f"\\u{ord(found[0]):04x}", text)])
    else:
        terminal.write([content])


def _keep_output_private() -> None:
    """A file that the shell made for `>` is open to other users."""
    with suppress(OSError, ValueError):
        make_private(sys.stdout.fileno())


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
