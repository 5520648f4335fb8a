"""Running one line. The shell, scripts, the console and the Python API all come through here."""

from collections.abc import Sequence

from rollbook.cli.desk import Desk
from rollbook.cli.reply import Reply
from rollbook.domain.games.shipped import tmp_usages
from rollbook.domain.games.usage import QUESTIONS
from rollbook.domain.language.line import FREE_TEXT, Line, join, keeping, split
from rollbook.domain.refusal import Misuse
from rollbook.domain.spelling import fold
from rollbook.domain.value import replace


def run_line(desk: Desk, text: str) -> Reply:
    desk.begin()
    line = split(text)
    if line.verb == "rollbook" and line.words:
        return run_line(desk, line.text[len("rollbook") :])
    return _with_notices(desk, _run(desk, _without_options(desk, line) if "--" in text else line))


def run_arguments(desk: Desk, arguments: Sequence[str]) -> Reply:
    """A shell's arguments. Lines of play bypass click, which would take `-2` and `--+0` for options."""
    verb = fold(arguments[0])
    if verb in tmp_usages() or verb in QUESTIONS:
        return run_line(desk, join(arguments))
    desk.begin()
    desk.options, others = desk.options.taking(arguments)
    return _with_notices(desk, _declared(desk, [verb, *(arguments[at] for at in others[1:])]))


def _run(desk: Desk, line: Line) -> Reply:
    if any(word.text == "--help" and not word.quoted for word in line.words):
        return _declared(desk, ["help", line.verb])
    if line.verb in tmp_usages():
        from rollbook.cli.commands.recording import record

        return record(desk, line)
    if line.verb in QUESTIONS:
        from rollbook.cli.commands.questions import odds, whatif

        return odds(desk, line) if line.verb == "odds" else whatif(desk, line)
    return _declared(desk, [line.verb, *(word.text for word in line.words)])


def _declared(desk: Desk, arguments: list[str]) -> Reply:
    from rollbook.cli.group import invoke

    return invoke(desk, arguments)


def _without_options(desk: Desk, line: Line) -> Line:
    """Take up the global options. They must not reach the record, where a password would stay for good."""
    if line.verb in FREE_TEXT:
        return line
    if line.restated:
        inner = _without_options(desk, line.restated)
        if inner is line.restated:
            return line
        number, *flags = (word.text for word in line.words)
        return replace(line, text=" ".join([line.verb, number, inner.text, *flags]), restated=inner)
    desk.options, others = desk.options.taking([word.text for word in line.words])
    if desk.options.db != desk.usual.db:
        raise Misuse("--db cannot change once a book is open. Give it when you start rollbook.")
    return line if len(others) == len(line.words) else keeping(line, others)


def _with_notices(desk: Desk, reply: Reply) -> Reply:
    notices, desk.notices = desk.notices, []
    return reply._replace(warnings=[*reply.warnings, *notices]) if notices else reply
