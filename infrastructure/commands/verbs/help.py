"""`help`."""

from typing import TYPE_CHECKING

from rollbook.domain.games.usage import OTHER_VERBS, QUESTIONS
from rollbook.domain.spelling import fold
from rollbook.infrastructure.commands.declaring import Declared, optional
from rollbook.infrastructure.commands.group import commands_of, declared

if TYPE_CHECKING:
    from rollbook.infrastructure.application.results import Result
    from rollbook.infrastructure.commands.workspace import Workspace

_SHELL_ONLY = ("play", "serve", "demo")


def _run(workspace: "Workspace", command: str | None) -> "Result":
    from rollbook.infrastructure.replies.results import CommandList, HelpText

    game = workspace.game()
    if command is None:
        return CommandList(tuple(examples(workspace).items()))
    if usage := game.usage(fold(command)) if game else None:
        return HelpText(f"{usage.shape}\n  {usage.does} {usage.more}\n  Example: {usage.example}")
    return HelpText(commands_of(workspace).help_text(command))


def examples(workspace: "Workspace") -> dict[str, str]:
    """Only the commands of the game in play. Its own come last, where a short terminal still shows them."""
    game, in_console = workspace.game(), workspace.shell is None
    found = {verb: usage.example for verb, usage in QUESTIONS.items()}
    found |= {verb: declared(verb).example for verb in OTHER_VERBS if not (in_console and verb in _SHELL_ONLY)}
    if in_console:
        found["quit"] = "quit, or Ctrl-D"
    own = [usage.verb for usage in game.language.usages] if game else []
    usages = (game or workspace.app.games).usages.values()
    return found | {usage.verb: usage.example for usage in sorted(usages, key=lambda usage: usage.verb in own)}


command = Declared("help", "List this game's commands, or explain one.", "help check", _run, optional("command"))
