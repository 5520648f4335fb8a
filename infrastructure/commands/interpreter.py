"""The one way in. Every front end hands its lines to `run_line`."""

import re
from collections.abc import Sequence

from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.domain.kernel.refusal import Misuse, Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import replace
from rollbook.domain.syntax.line import FREE_TEXT, Line, Word, join, keeping, options_around_text, split
from rollbook.domain.syntax.usage import QUESTIONS
from rollbook.infrastructure.commands import record
from rollbook.infrastructure.commands.options import Options
from rollbook.infrastructure.commands.references import CORRECTIONS, evening_named
from rollbook.infrastructure.commands.refusals import plain_refusals
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.files.sources import DISK, Files, Uploads
from rollbook.infrastructure.logformat.listings import Listing
from rollbook.infrastructure.results import Result

_PROGRAM_NAME = lazy_pattern(r"\s*(?:rollbook\s+(?=[^#\s]))*", re.IGNORECASE)
_WITHOUT_A_SESSION = frozenset(
    {"new", "use", "play", "screen", "join", "demo", "help", "verify", "import", "backup", "restore"}
)
"""These must not look for the current session unless they ask for it themselves."""
_FOR_NO_ONE_SESSION = frozenset({"new", "use", "import", "backup", "restore"})


def run_line(
    workspace: Workspace, typed: str | Sequence[str], files: Files = DISK, confirm: record.Confirm | None = None
) -> Result:
    """Run a line, with any faces after its `=`. A shell or a program gives it as a list of words.

    `files` are those that it may read. A line that comes with uploads is from a page, and can name no path.
    `confirm` is asked before an end, an undo that reaches back, or a `reveal all` that opens hidden sheets.

    Nothing is written if it raises a `Refusal`. A front end that can ask catches the two that are questions,
    `MissingFace` and `NeedsConfirmation`.
    """
    workspace.begin()
    with workspace.speaking():
        line = split(without_program_name(typed)) if isinstance(typed, str) else _line_of(workspace, typed)
        with plain_refusals(word.text for word in line.words):
            # The shell has taken its options already, so one that is left in a note was quoted, and is text.
            is_text = line.verb in FREE_TEXT and not isinstance(typed, str)
            own, bare = (Options(), line) if is_text else _without_options(line)
            if isinstance(files, Uploads):
                from rollbook.infrastructure.commands.confined import check_options

                check_options(own, line.verb)
            workspace.obey(own)
            return _run(workspace, bare, files, confirm)


def without_program_name(text: str) -> str:
    """A line may begin with `rollbook`, as one pasted from a shell does."""
    return _PROGRAM_NAME.sub("", text, count=1)


def _line_of(workspace: Workspace, words: Sequence[str]) -> Line:
    """Only the words that the domain reads are joined, since the log keeps their line."""
    verb = fold(words[0])
    if verb == "new" and workspace.opened_in:
        words = [verb, "--lang", workspace.opened_in, *words[1:]]
    if verb in workspace.app.games.usages or verb in QUESTIONS:
        return split(join(words))
    return Line("", verb, tuple(map(Word, words[1:])))


def _without_options(line: Line) -> tuple[Options, Line]:
    """The global options must not reach the log, where a password would stay for good."""
    if line.restated:
        own, inner = _without_options(line.restated)
        if inner is line.restated:
            return own, line
        number, *flags = (word.text for word in line.words)
        return own, replace(line, text=" ".join([line.verb, number, inner.text, *flags]), restated=inner)
    if line.verb in FREE_TEXT:
        words, line = options_around_text(line)
        return Options().taking(words)[0], line
    own, others = Options().taking([word.text for word in line.words])
    return own, line if len(others) == len(line.words) else keeping(line, others)


def _run(workspace: Workspace, line: Line, files: Files, confirm: record.Confirm | None) -> Result:
    app = workspace.app
    if any(word.text == "--help" and (line.verb in FREE_TEXT or not word.quoted) for word in line.words):
        line = Line("", "help", (Word(line.verb),))
    if workspace.options.session and line.verb in _FOR_NO_ONE_SESSION:
        raise Misuse(tr("{verb} has no option {option}.", verb=line.verb, option="--session"))
    if any(":" in word.text for word in line.words) and (named := evening_named(line)):
        listing, bare = app.find(named[0], workspace.export), named[1]
        if _is_late(workspace, listing, bare):
            return _mend(workspace, listing, bare, line.text, files)
        workspace.options, line = workspace.options._replace(session=listing.id), bare
    if line.verb not in _WITHOUT_A_SESSION:
        workspace.find_language()
    if line.verb == "new":
        return record.new(workspace, line, files)
    if line.verb in app.games.usages:
        return record.record(workspace, line, files, confirm)
    if line.verb in QUESTIONS:
        from rollbook.infrastructure.application.questions import odds, whatif

        return (odds if line.verb == "odds" else whatif)(app, workspace.access(), line, workspace.loader(files))
    return _run_declared(workspace, line, files)


def _is_late(workspace: Workspace, listing: Listing, line: Line) -> bool:
    """A ruling that an entry stands changes nothing, so an ended evening takes it itself."""
    stands = line.verb == "ruling" and any(word.text.lower() == "stands" for word in line.words[1:2])
    return (
        line.verb in CORRECTIONS
        and not stands
        and workspace.app.summary(replace(workspace.access(), listing=listing)).ended
    )


def _mend(workspace: Workspace, listing: Listing, line: Line, typed: str, files: Files) -> Result:
    from rollbook.infrastructure.application import mending

    app, access, load = workspace.app, workspace.access(), workspace.loader(files)
    if line.verb == "whatif":
        return mending.whatif(app, access, listing, line, load)
    workspace.check_writable()
    if doubt := workspace.doubt:
        raise Refusal(doubt)
    return mending.mend(app, access, listing, line, typed, load)


def _run_declared(workspace: Workspace, line: Line, files: Files) -> Result:
    """A line of play does not wait for click to be imported."""
    from rollbook.infrastructure.commands import parsing

    # These two are no longer among its words, and only click can refuse them.
    taken = {"--secret": line.secret, "--why": line.why and "--why" in line.text.lower()}
    words = [*(word.text for word in line.words), *filter(taken.get, taken)]
    command = parsing.declared(workspace.app.games, line.verb)
    if command.name == "library":
        return parsing.handler_of(command)(workspace, files, **parsing.parameters(command, words))
    if not isinstance(files, Uploads):
        return parsing.handler_of(command)(workspace, **parsing.parameters(command, words))
    from rollbook.infrastructure.commands import confined

    confined.check_command(command, files)
    with confined.admitted(command, parsing.parameters(command, words), files) as given:
        return parsing.handler_of(command)(workspace, **given)
