"""Running one line, or a shell's arguments."""

import errno
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rollbook.domain.games.usage import QUESTIONS
from rollbook.domain.kernel.messages import tr, translatable
from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.domain.kernel.refusal import Misuse, Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import replace
from rollbook.domain.language.line import FREE_TEXT, Line, join, keeping, options_around_text, split
from rollbook.infrastructure.application.results import Result
from rollbook.infrastructure.commands import record
from rollbook.infrastructure.commands.echoes import echoes_cut
from rollbook.infrastructure.commands.workspace import Workspace

_PROGRAM_NAME = lazy_pattern(r"\s*rollbook\s+(?=[^#\s])", re.IGNORECASE)
_WITHOUT_A_SESSION = frozenset(
    {"new", "use", "play", "screen", "join", "demo", "help", "verify", "import", "backup", "restore"}
)
"""These must not look for the current session unless they ask for it themselves."""
_FOR_NO_ONE_SESSION = frozenset({"new", "use", "import", "backup", "restore"})
_FILE_PROBLEMS: dict[int | None, str] = {
    errno.ENOENT: translatable("No such file or directory"),
    errno.EACCES: translatable("Permission denied"),
    errno.EISDIR: translatable("Is a directory"),
    errno.ENOSPC: translatable("No space left on device"),
}


def run_line(workspace: Workspace, text: str, *, has_options: bool = True) -> Result:
    """A line may begin with `rollbook`, as one pasted from a shell does."""
    workspace.begin()
    prefix = _PROGRAM_NAME.match(text)
    with workspace.speaking():
        line = split(text[prefix.end() :] if prefix else text)
        with echoes_cut(word.text for word in line.words), files_refused():
            return _run(workspace, _without_options(workspace, line) if has_options else line)


def run_arguments(workspace: Workspace, arguments: Sequence[str]) -> Result:
    """Lines of play bypass click, which would take `-2` and `--+0` for options.

    The global options have been taken, so one that is left in a note was quoted, and is text.
    """
    verb = fold(arguments[0])
    if verb == "new" and workspace.opened_in:
        arguments = [verb, "--lang", workspace.opened_in, *arguments[1:]]
    if verb in workspace.app.games.usages or verb in QUESTIONS:
        return run_line(workspace, join(arguments), has_options=verb not in FREE_TEXT)
    workspace.begin()
    with workspace.speaking(), echoes_cut(arguments), files_refused():
        _find_language(workspace, verb)
        return _declared(workspace, verb, arguments[1:])


@contextmanager
def files_refused() -> Iterator[None]:
    """No file is touched after a commit, so one that cannot be used is a refusal."""
    try:
        yield
    except OSError as error:
        problem = tr(_FILE_PROBLEMS[error.errno]) if error.errno in _FILE_PROBLEMS else error.strerror or error
        if error.filename:
            raise Refusal(tr("{file} cannot be used: {problem}.", file=error.filename, problem=problem)) from None
        raise Refusal(tr("A file cannot be used: {problem}.", problem=problem)) from None


def _run(workspace: Workspace, line: Line) -> Result:
    app = workspace.app
    if any(word.text == "--help" and (line.verb in FREE_TEXT or not word.quoted) for word in line.words):
        return _declared(workspace, "help", [line.verb])
    if workspace.options.session and line.verb in _FOR_NO_ONE_SESSION:
        raise Misuse(tr("{verb} has no option {option}.", verb=line.verb, option="--session"))
    _find_language(workspace, line.verb)
    if line.verb == "new":
        return record.new(workspace, line)
    if line.verb in app.games.usages:
        return record.record(workspace, line)
    if line.verb in QUESTIONS:
        return (app.odds if line.verb == "odds" else app.whatif)(workspace.access(), line, workspace.load)
    # These two are no longer among its words, and only click can refuse them.
    taken = {"--secret": line.secret, "--why": line.why and "--why" in line.text.lower()}
    return _declared(workspace, line.verb, [*(word.text for word in line.words), *filter(taken.get, taken)])


def _find_language(workspace: Workspace, verb: str) -> None:
    if verb not in _WITHOUT_A_SESSION:
        workspace.find_language()


def _declared(workspace: Workspace, verb: str, words: Sequence[str]) -> Result:
    from rollbook.infrastructure.commands.group import invoke

    return invoke(workspace, verb, words)


def _without_options(workspace: Workspace, line: Line) -> Line:
    """Take up the global options. They must not reach the log, where a password would stay for good."""
    if line.restated:
        inner = _without_options(workspace, line.restated)
        if inner is line.restated:
            return line
        number, *flags = (word.text for word in line.words)
        return replace(line, text=" ".join([line.verb, number, inner.text, *flags]), restated=inner)
    if line.verb in FREE_TEXT:
        words, line = options_around_text(line)
        workspace.take_options(words)
        return line
    others = workspace.take_options([word.text for word in line.words])
    return line if len(others) == len(line.words) else keeping(line, others)
