"""`help`."""

from typing import TYPE_CHECKING

from rollbook.domain.games.usage import LEAVING, OTHER_VERBS, QUESTIONS
from rollbook.domain.kernel.spelling import fold
from rollbook.infrastructure.commands.declaring import Declared, optional
from rollbook.infrastructure.commands.group import commands_of, declared
from rollbook.infrastructure.commands.topics import grouped

if TYPE_CHECKING:
    from rollbook.infrastructure.application.results import Result
    from rollbook.infrastructure.commands.workspace import Workspace

_SHELL_ONLY = ("play", "serve", "screen", "join", "demo")


def _run(workspace: "Workspace", command: str | None) -> "Result":
    from rollbook.infrastructure.present.json.results import CommandList, HelpText

    game = workspace.game()
    known = examples(workspace)
    groups = grouped(known, workspace.app.games.own_usages[""])
    if command is None:
        return CommandList(tuple(known.items()), tuple(groups.items()), in_console=workspace.shell is None)
    if fold(command) in groups and fold(command) not in known:
        return HelpText(
            "\n".join(f"{verb:<11} {_does(workspace, verb)}\n{'':<13} {known[verb]}" for verb in groups[fold(command)])
        )
    if usage := game.usage(fold(command)) if game else None:
        return HelpText(f"{usage.shape}\n  {usage.does} {usage.more}\n  Example: {usage.example}")
    return HelpText(commands_of(workspace).help_text(command))


def _does(workspace: "Workspace", verb: str) -> str:
    game = workspace.game()
    if usage := game.usage(verb) if game else None:
        return usage.does
    return "Leave the console." if verb in LEAVING else commands_of(workspace).find(verb).get_short_help_str(67)


def examples(workspace: "Workspace") -> dict[str, str]:
    """Only the commands of the game in play, with its own last."""
    game, in_console = workspace.game(), workspace.shell is None
    found = {verb: usage.example for verb, usage in QUESTIONS.items()}
    found |= {verb: declared(verb).example for verb in OTHER_VERBS if not (in_console and verb in _SHELL_ONLY)}
    if in_console:
        found["quit"] = "quit, or Ctrl-D"
    own = [usage.verb for usage in game.language.usages] if game else []
    usages = (game or workspace.app.games).usages.values()
    return found | {usage.verb: usage.example for usage in sorted(usages, key=lambda usage: usage.verb in own)}


command = Declared(
    "help", "List this game's commands, or explain a group or one.", "help check", _run, optional("command")
)
