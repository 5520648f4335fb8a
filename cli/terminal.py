"""Printing. Colour adds to a line and never carries meaning alone."""

import codecs
import io
import json
import os
import re
import select
import sys
import time
import unicodedata
from collections.abc import Iterable
from typing import Any, TextIO

from rollbook.domain.kernel.messages import meaning, tr
from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.domain.kernel.refusal import InternalError, Refusal

if sys.platform == "win32":
    from rollbook.cli import windows

_STANDARD_OUTPUT = 1
_CONTROLS = lazy_pattern("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_JSON_BREAKS = lazy_pattern("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_MARGIN = lazy_pattern(r" *[0-9]+  +|  (?:[^\W\dA-Z_]|[' ])+?  +(?=\S)| *")
_STROKED = str.maketrans("ŁłØøĐđĦħı", "LlOoDdHhi")
_PASSED = meaning("the word to colour, as the audit's last line spells it", "PASSED")
_FAILED = meaning("the word to colour, as the audit's last line spells it", "FAILED")
_FAILED_PART = meaning("the word to colour, as 'failed: ...' spells it", "failed")
_WARNING = meaning("the word to colour, as 'warning: ...' spells it", "warning")
_COLOURS = {
    **dict.fromkeys(("success", "ok", _PASSED), "32"),
    **dict.fromkeys(("failure", "fumble", _FAILED_PART, _FAILED, "MISMATCH"), "31"),
    **dict.fromkeys(("partial", "critical", "joker", "Joker", "secret", _WARNING), "33"),
}
"""Each word is a message, so that it is coloured in any language."""


class OutputClosed(Exception):
    """Nobody is reading standard output any more, or it is full."""


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    """Where the terminal has no ñ, an n reads better than a question mark, and is matched just the same."""
    assert isinstance(error, UnicodeEncodeError)
    letters = error.object[error.start : error.end].translate(_STROKED)
    return "".join(
        unicodedata.normalize("NFKD", each).encode("ascii", "ignore").decode() or "?" for each in letters
    ), error.end


def set_up() -> None:
    codecs.register_error("nearest", _nearest_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives pipes and files a code page, which holds the letters of only a few languages.
            in_code_page = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding="utf-8" if in_code_page else None, errors="nearest")


def at_terminal() -> bool:
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))


def safe(text: str) -> str:
    """Text from a log or a file must not be able to steer the terminal."""
    return _CONTROLS.sub(" ", text)


def width() -> int:
    try:
        return max(40, os.get_terminal_size(sys.stdout.fileno()).columns or 80)
    except (OSError, ValueError):
        return 80


def _takes_colour(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    if sys.platform == "win32":
        return windows.enable_colour(stream.fileno())
    return True


def _dressed(line: str, stream: TextIO) -> str:
    line = safe(line)
    if not stream.isatty():
        return line
    if len(line) > width():
        import textwrap

        margin = _MARGIN.match(line)
        indent = " " * min(margin.end() if margin else 0, 20)
        line = textwrap.fill(line, width(), subsequent_indent=indent, break_on_hyphens=False, break_long_words=False)
    if not _takes_colour(stream):
        return line
    colours = {tr(word): colour for word, colour in _COLOURS.items()}
    coloured = rf"\b({'|'.join(map(re.escape, sorted(colours, key=len, reverse=True)))})\b"
    return re.sub(coloured, lambda word: f"\x1b[{colours[word[0]]}m{word[0]}\x1b[0m", line)


def check_listening() -> None:
    """A line must not be recorded if its dice could not then be shown."""
    if sys.stdout is None or (sys.stdout is sys.__stdout__ and _is_closed_pipe(_STANDARD_OUTPUT)):
        raise OutputClosed


def _is_closed_pipe(descriptor: int) -> bool:
    if sys.platform == "win32":
        return windows.is_closed_pipe(descriptor)
    if not hasattr(select, "poll"):
        return False
    watch = select.poll()
    watch.register(descriptor, select.POLLOUT)
    return any(events & (select.POLLERR | select.POLLHUP) for _, events in watch.poll(0))


def say(lines: Iterable[str]) -> None:
    write(_dressed(line, sys.stdout) + "\n" for line in lines)


def say_json(data: dict[str, Any]) -> None:
    # PowerShell reads a pipe in its own code page, and only escapes come through that whole.
    to_windows_pipe = sys.platform == "win32" and not sys.stdout.isatty()
    text = json.dumps(data, ensure_ascii=to_windows_pipe or "utf" not in (sys.stdout.encoding or "").lower())
    write([_JSON_BREAKS.sub(lambda found: f"\\u{ord(found[0]):04x}", text) + "\n"])


def write(chunks: Iterable[str] | Iterable[bytes]) -> None:
    try:
        for chunk in chunks:
            if isinstance(chunk, str):
                sys.stdout.write(chunk)
            else:
                sys.stdout.buffer.write(chunk)
        sys.stdout.flush()
    except OSError as error:
        raise OutputClosed from error


def complain(text: str) -> None:
    if sys.stderr is not None:
        print(_dressed(text, sys.stderr), file=sys.stderr, flush=True)


def show_failure(failure: Refusal | InternalError, as_json: bool, line: int | None = None) -> None:
    if isinstance(failure, Refusal):
        problem, fields = str(failure), failure.fields
    elif os.environ.get("ROLLBOOK_DEBUG"):
        raise failure
    else:
        fields = {"internal": True}
        problem = tr(
            "This is a fault in Rollbook, not in what you typed ({fault}). "
            "Check log before you type the line again. ROLLBOOK_DEBUG=1 shows where.",
            fault=str(failure)[:100],
        )
    message = safe(tr("Line {line}: {problem}", line=line, problem=problem) if line else problem)
    if as_json:
        say_json({"error": message, **fields, **({"line": line} if line else {})})
    else:
        complain(message)


class Ticker:
    """Shows how far a command has got, once it has been at work for a second."""

    def __init__(self) -> None:
        self._shown = False
        self._next = time.monotonic() + 1

    def __call__(self, doing: str, done: int | None, total: int) -> None:
        if done is None and self._shown:
            print(f"\r{'':40}\r", end="", file=sys.stderr, flush=True)
            self._shown = False
        elif done is not None and time.monotonic() > self._next:
            progress = tr("{doing}... {done:,}", doing=doing, done=done)
            if total:
                progress = f"{doing} [{'#' * (20 * done // total):.<20}] {done / total:.0%}"
            print(f"\r{progress:40}", end="", file=sys.stderr, flush=True)
            self._shown, self._next = True, time.monotonic() + 0.1
