"""The `rollbook` program. It imports only what the command in hand needs."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from rollbook.cli import signals, terminal
from rollbook.domain.kernel.messages import short, speaking, tr
from rollbook.domain.kernel.refusal import InternalError, Misuse, Refusal
from rollbook.infrastructure.commands.options import Options
from rollbook.infrastructure.commands.voice import Voice, language_of_environment

DONE, REFUSED, MISUSED, INTERRUPTED = 0, 1, 2, 130


def main() -> None:
    # A command is over in a moment, and collecting the imports' objects would be a fifth of it.
    gc.disable()
    terminal.set_up()
    signals.stop_cleanly()
    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    with speaking(voice := Voice()):
        return _answered(arguments, voice)


def _answered(arguments: Sequence[str], voice: Voice) -> int:
    try:
        terminal.check_listening()
        try:
            return _run(arguments, voice)
        except (Refusal, InternalError) as failure:
            terminal.show_failure(failure, "--json" in arguments)
            return MISUSED if isinstance(failure, Misuse) else REFUSED
    except terminal.OutputClosed:
        if sys.stdout is not None:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        terminal.complain(tr("The output was closed or is full, so Rollbook stopped. No later line was run."))
        return REFUSED
    except KeyboardInterrupt:
        terminal.complain(tr("Interrupted. Every entry that was shown is recorded."))
        return INTERRUPTED


def _run(arguments: Sequence[str], voice: Voice) -> int:
    with suppress(Misuse):  # The workspace refuses a bad code, unless --lang makes it needless.
        voice.turn_to(language_of_environment())
    options, others = Options().taking(arguments)
    voice.turn_to(options.lang or voice.code)
    words = [arguments[at] for at in others]
    if not words or (words[0].startswith("-") and words[0] != "--secret") or _asks_for_help(words):
        return _help(words, options.json)
    from rollbook.cli.shell import run_command

    return DONE if run_command(options, voice, words) else REFUSED


def _help(words: Sequence[str], as_json: bool) -> int:
    """`--help`, `--version` and shell completion, none of which opens a book."""
    from rollbook.domain.games.shipped import SHIPPED_USAGES
    from rollbook.infrastructure.commands.group import Commands

    commands = Commands(SHIPPED_USAGES)
    if "_ROLLBOOK_COMPLETE" in os.environ or words[:1] == ["--version"]:
        return int(commands.main(list(words), "rollbook", standalone_mode=False) or 0)
    if words and words[0] not in ("--help", "-h") and words[0].startswith("-"):
        raise Misuse(tr("There is no option {option} before a command. See: rollbook --help", option=short(words[0])))
    text = commands.help_text(words[0] if words and not words[0].startswith("-") else None)
    if as_json:
        from rollbook.cli.showing import show
        from rollbook.infrastructure.present.json.results import HelpText

        show(HelpText(text), json=True)
    else:
        terminal.say(text.splitlines())
    return DONE


def _asks_for_help(words: Sequence[str]) -> bool:
    return "--help" in words or words[1:] == ["-h"] or "_ROLLBOOK_COMPLETE" in os.environ
