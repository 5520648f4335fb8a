"""The commands that only look, run on a watcher's own copy and never on a book."""

from rollbook.domain.kernel.messages import listed, tr
from rollbook.domain.kernel.refusal import Misuse
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.syntax.line import Line
from rollbook.infrastructure.commands.interpreter import run_line
from rollbook.infrastructure.commands.options import Options
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.joining.looking import in_own_name, seats_usages
from rollbook.infrastructure.joining.record import OwnExport
from rollbook.infrastructure.joining.watcher import Watcher
from rollbook.infrastructure.present.json.results import HelpText
from rollbook.infrastructure.results import Result

LOOKING = ("state", "log", "explain", "history", "odds", "verify", "receipt", "help")


def look(outer: Workspace, watcher: Watcher, line: Line) -> Result:
    words, text = [fold(word.text) for word in line.words], line.text
    if line.verb == "help" and words[:1] in ([], ["save"], ["quit"], ["help"]):
        return _help(watcher)
    if line.verb == "odds" and words:
        text = f"odds {in_own_name(watcher, text[line.words[0].start :])}"
    if Options().taking([word.text for word in line.words])[0].export:
        raise Misuse(tr("join reads the table at its address. Leave out --from."))
    language = outer.voice.code
    options = Options(json=outer.options.json, lang=language)
    try:
        own = Workspace(options, remember=False, games=outer.app.games, voice=outer.voice, copy=OwnExport(watcher))
        return run_line(own, text)
    finally:
        outer.voice.turn_to(language)


def _help(watcher: Watcher) -> HelpText:
    lines = []
    if watcher.who:
        lines += [tr("To play, with or without your character's name:")]
        lines += [f"  {usage.verb:<9} {usage.example}" for usage in seats_usages(watcher)]
        lines += [tr("Faces from real dice or cards follow a lone =.")]
    lines += [
        tr("To look, in your own copy: {verbs}.", verbs=listed(LOOKING[:-1])),
        tr("To keep the record, with all that you witnessed: save FILE"),
        tr('"help COMMAND" says more. To leave: quit'),
    ]
    return HelpText("\n".join(lines))
