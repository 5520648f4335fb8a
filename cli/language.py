"""Running one line. The shell, scripts, the console and the Python API all come through here."""

from collections.abc import Callable, Sequence

from rollbook.cli.desk import Desk
from rollbook.cli.reply import Reply
from rollbook.domain.games import usages
from rollbook.domain.line import FREE_TEXT, Line, join, split
from rollbook.domain.names import fold
from rollbook.domain.refusal import Misuse
from rollbook.domain.value import replace

_QUESTIONS = ("odds", "whatif")


def run_line(desk: Desk, text: str) -> Reply:
    desk.options, desk.notices = desk.usual, []
    line = split(text)
    if line.verb == "rollbook" and line.words:
        return run_line(desk, line.text[len("rollbook") :])
    if "--" in text:
        line = _without_options(desk, line)
    words = [word.text for word in line.words]
    if "--help" in words and not line.words[words.index("--help")].quoted:
        return _noted(desk, _declared(desk, ["help", line.verb]))
    if line.verb in usages():
        from rollbook.cli.commands.recording import record

        return _noted(desk, record(desk, line))
    if line.verb in _QUESTIONS:
        from rollbook.cli.commands import questions

        ask: Callable[[Desk, Line], Reply] = questions.odds if line.verb == "odds" else questions.whatif
        return _noted(desk, ask(desk, line))
    return _noted(desk, _declared(desk, [line.verb, *words]))


def run_arguments(desk: Desk, arguments: Sequence[str]) -> Reply:
    """A shell's arguments. Lines of play bypass click, which would take `-2` and `--+0` for options."""
    verb = fold(arguments[0])
    if verb in usages() or verb in _QUESTIONS:
        return run_line(desk, join(arguments))
    return _noted(desk, _declared(desk, [verb, *arguments[1:]]))


def _declared(desk: Desk, arguments: list[str]) -> Reply:
    from rollbook.cli.group import invoke

    return invoke(desk, arguments)


def _without_options(desk: Desk, line: Line) -> Line:
    desk.options, others = desk.options.taking([word.text for word in line.words] if line.verb not in FREE_TEXT else [])
    if desk.options.db != desk.usual.db:
        raise Misuse("--db cannot change once a book is open. Give it when you start rollbook.")
    words = line.words if line.verb in FREE_TEXT else tuple(line.words[at] for at in others)
    return replace(line, words=words, restated=line.restated and _without_options(desk, line.restated))


def _noted(desk: Desk, reply: Reply) -> Reply:
    notices, desk.notices = desk.notices, []
    return reply._replace(warnings=[*reply.warnings, *notices]) if notices else reply
