"""`play FILE`, and lines from a pipe."""

import io
import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator
from typing import IO

from rollbook.cli import terminal
from rollbook.cli.showing import show, watched
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import InternalError, Refusal
from rollbook.domain.syntax.line import is_blank
from rollbook.domain.syntax.usage import LEAVING
from rollbook.infrastructure.commands.interpreter import run_line
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.files.reading import LARGEST_FILE, check_size, decode_text, encoding_of, read_text
from rollbook.infrastructure.files.sources import DISK, Disk

_CHUNK = 65_536
_LINE_END = re.compile("\r\n?|\n")


def lines_of(text: str) -> list[str]:
    return _LINE_END.split(text)


def script_lines(file: str, encoding: str | None) -> Iterator[str]:
    return _each_line(read_text(file, encoding, _warn))


def _each_line(text: str) -> Iterator[str]:
    return (line.removesuffix("\n") for line in io.StringIO(text, newline=None))


def _warn(warning: str) -> None:
    terminal.complain(tr("warning: {warning}", warning=warning))


def _is_file(stream: IO[bytes]) -> bool:
    """`seekable` is true of a pipe on Windows."""
    try:
        return stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    except OSError:
        return False


def piped_lines(stream: IO[bytes], encoding: str | None = None) -> Iterator[str]:
    """Each line as it arrives, so that another program can wait for the reply."""
    name = tr("The script")
    if _is_file(stream):
        yield from _each_line(decode_text(stream.read(LARGEST_FILE + 1), name, encoding, _warn))
        return
    read, pending, earlier = getattr(stream, "read1", stream.readline), b"", b""
    while True:
        chunk = read(_CHUNK)
        pending += chunk
        if encoding_of(pending):
            chunk, pending = b"", pending + stream.read(LARGEST_FILE + 1)
        check_size(pending, name)
        end = pending.rfind(b"\n") + 1 if chunk else len(pending)
        arrived, pending = pending[:end], pending[end:]
        yield from _each_line(decode_text(arrived, name, encoding, _warn, earlier + pending))
        if not chunk:
            return
        if len(earlier) < _CHUNK and not arrived.isascii():
            earlier += arrived


def run_script(workspace: Workspace, lines: Iterable[str], files: Disk = DISK, *, keep_going: bool) -> bool:
    """Whether every line was done."""
    with workspace.speaking():
        return _run_lines(workspace, lines, files, keep_going)


def _run_lines(workspace: Workspace, lines: Iterable[str], files: Disk, keep_going: bool) -> bool:
    all_done = True
    for number, text in enumerate(lines, 1):
        if is_blank(text):
            continue
        if text.strip().lower() in LEAVING:
            break
        terminal.check_listening()
        try:
            with watched():
                result = run_line(workspace, text, files)
                show(result, json=workspace.options.json)
            all_done &= result.ok
        except (Refusal, InternalError) as failure:
            terminal.show_failure(failure, workspace.options.json, number)
            all_done = False
            if not keep_going:
                break
    return all_done


def standard_input(encoding: str | None = None) -> Iterator[str]:
    if sys.stdin is None:
        raise Refusal(tr("There is no input to play. Name a file: play FILE"))
    return piped_lines(sys.stdin.buffer, encoding)
