"""The `rollbook` program. It imports only what the command in hand needs."""

import gc
import os
import sys
from collections.abc import Sequence

from rollbook.cli import terminal
from rollbook.cli.options import Options
from rollbook.domain.refusal import Misuse, Refusal

DONE, REFUSED, MISUSED, INTERRUPTED = 0, 1, 2, 130


def main() -> None:
    # A command is over in a moment, and collecting the imports' objects would be a fifth of it.
    gc.disable()
    terminal.set_up()
    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    try:
        terminal.check_listening()
        try:
            return _run(arguments)
        except Refusal as refusal:
            terminal.show_refusal(refusal, "--json" in arguments)
            return MISUSED if isinstance(refusal, Misuse) else REFUSED
    except terminal.OutputClosed:
        if sys.stdout is not None:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        terminal.complain("The output was closed or is full, so Rollbook stopped. No later line was run.")
        return REFUSED
    except KeyboardInterrupt:
        terminal.complain("Interrupted. Every entry that was shown is recorded.")
        return INTERRUPTED


def _run(arguments: Sequence[str]) -> int:
    options, others = Options().taking(arguments)
    words = [arguments[at] for at in others]
    if not words or (words[0].startswith("-") and words[0] != "--secret") or _asks_for_help(words):
        from rollbook.cli.group import run_for_help

        return run_for_help(words, options.json)
    from rollbook.cli.desk import Desk
    from rollbook.cli.language import run_arguments
    from rollbook.cli.running import guarded

    if words[0] == "--secret":
        words = [*words[1:], words[0]]
    desk = Desk(options)
    desk.confirm = terminal.confirm if terminal.at_terminal() else None
    try:
        with guarded():
            reply = run_arguments(desk, words)
            terminal.show(reply, options.json)
    finally:
        desk.close()
    return DONE if reply.ok else REFUSED


def _asks_for_help(words: Sequence[str]) -> bool:
    return "--help" in words or words[1:] == ["-h"] or "_ROLLBOOK_COMPLETE" in os.environ
