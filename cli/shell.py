"""Running the one command that a shell gives."""

import gc
from collections.abc import Sequence
from contextlib import closing
from importlib import import_module
from typing import cast

from rollbook.cli import signals, terminal
from rollbook.cli.asking import confirm
from rollbook.cli.showing import show, watched
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import replace
from rollbook.infrastructure.commands.interpreter import run_line
from rollbook.infrastructure.commands.options import Options
from rollbook.infrastructure.commands.refusals import plain_refusals
from rollbook.infrastructure.commands.voice import Voice
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.results import Replayed, Result

_TAKING_OVER = ("play", "serve", "screen", "join", "demo")
"""Each is the function of its name, in the module of its name in `commands`."""


def run_command(options: Options, voice: Voice, words: Sequence[str]) -> bool:
    """Whether it went well."""
    if words[0] == "--secret":
        words = [*words[1:], words[0]]
    with closing(Workspace(options, voice=voice)) as workspace, watched():
        try:
            verb = fold(words[0])
            result = _take_over(workspace, verb, words[1:]) if verb in _TAKING_OVER else _run_once(workspace, words)
            if doubt := workspace.doubt:
                result = replace(result, warnings=(*result.warnings, doubt))
            show(result, json=options.json)
        finally:
            signals.let_finish()
    return result.ok


def _run_once(workspace: Workspace, words: Sequence[str]) -> Result:
    workspace.in_shell = True
    if not terminal.at_terminal():
        return run_line(workspace, words)
    workspace.walk = _walk
    return run_line(workspace, words, confirm=confirm)


def _walk(replayed: Replayed) -> None:
    from rollbook.cli.stepping import walk

    walk(replayed)


def _take_over(workspace: Workspace, verb: str, words: Sequence[str]) -> Result:
    from rollbook.infrastructure.commands.parsing import declared, parameters

    with plain_refusals(words):
        given = parameters(declared(workspace.app.games, verb), words)
        command = getattr(import_module(f"{__package__}.commands.{verb}"), verb)
        _settle_in()
        return cast(Result, command(workspace, **given))


def _settle_in() -> None:
    """The program starts with the garbage collector off, which suits only a short command."""
    gc.freeze()
    gc.enable()
