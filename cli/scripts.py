"""`play FILE`, and lines from a pipe."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from typing import IO

from rollbook.cli import terminal
from rollbook.cli.showing import show, watched
from rollbook.domain.games.usage import LEAVING
from rollbook.domain.language.line import is_blank
from rollbook.domain.messages import tr
from rollbook.domain.refusal import InternalError, Refusal
from rollbook.infrastructure.commands.interpreter import run_line
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.files.reading import LARGEST_FILE, decode_text, encoding_of

_LINE_END = re.compile("\r\n?|\n")


def lines_of(text: str) -> list[str]:
    return _LINE_END.split(text)


def piped_lines(stream: IO[bytes]) -> Iterator[str]:
    """Each line as it arrives, so that another program can wait for the reply."""
    name = tr("The script")
    if stream.seekable() and os.fstat(stream.fileno()).st_size > LARGEST_FILE:
        decode_text(stream.read(LARGEST_FILE + 1), name)
    while line := stream.readline(LARGEST_FILE + 1):
        if encoding_of(line):
            line += stream.read(LARGEST_FILE + 1)
        yield from lines_of(decode_text(line, name).removesuffix("\n").removesuffix("\r"))


def run_script(workspace: Workspace, lines: Iterable[str], *, keep_going: bool) -> bool:
    """Whether every line was done."""
    all_done = True
    for number, text in enumerate(lines, 1):
        if is_blank(text):
            continue
        if text.strip().lower() in LEAVING:
            break
        terminal.check_listening()
        try:
            with watched():
                result = run_line(workspace, text)
                show(result, json=workspace.options.json)
            all_done &= result.ok
        except (Refusal, InternalError) as failure:
            terminal.show_failure(failure, workspace.options.json, number)
            all_done = False
            if not keep_going:
                break
    return all_done


def standard_input() -> Iterator[str]:
    if sys.stdin is None:
        raise Refusal(tr("There is no input to play. Name a file: play FILE"))
    return piped_lines(sys.stdin.buffer)
