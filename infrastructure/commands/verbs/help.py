"""`help`."""

from rollbook.domain.kernel.spelling import fold
from rollbook.domain.syntax.usage import LEAVING, QUESTIONS
from rollbook.infrastructure.commands.declared import DECLARED
from rollbook.infrastructure.commands.group import Commands
from rollbook.infrastructure.commands.topics import grouped
from rollbook.infrastructure.commands.workspace import Workspace
from rollbook.infrastructure.present.json.results import CommandList, HelpText


def run_help(workspace: Workspace, command: str | None) -> CommandList | HelpText:
    game = workspace.game()
    known = examples(workspace)
    groups = grouped(known, workspace.app.games.own_usages[""])
    if command is None:
        return CommandList(tuple(known.items()), tuple(groups.items()), in_console=not workspace.in_shell)
    if fold(command) in groups and fold(command) not in known:
        return HelpText(
            "\n".join(f"{verb:<11} {_does(workspace, verb)}\n{'':<13} {known[verb]}" for verb in groups[fold(command)])
        )
    if usage := game.usage(fold(command)) if game else None:
        return HelpText(f"{usage.shape}\n  {usage.does} {usage.more}\n  Example: {usage.example}")
    return HelpText(Commands(workspace.app.games.own_usages).help_text(command))


def _does(workspace: Workspace, verb: str) -> str:
    game = workspace.game()
    if usage := game.usage(verb) if game else None:
        return usage.does
    return (
        "Leave the console."
        if verb in LEAVING
        else Commands(workspace.app.games.own_usages).find(verb).get_short_help_str(67)
    )


def examples(workspace: Workspace) -> dict[str, str]:
    """Only the commands of the game in play, with its own last."""
    game, in_console = workspace.game(), not workspace.in_shell
    found = {verb: usage.example for verb, usage in QUESTIONS.items()}
    found |= {verb: each.example for verb, each in DECLARED.items() if each.handler or not in_console}
    if in_console:
        found["quit"] = "quit, or Ctrl-D"
    own = [usage.verb for usage in game.language.usages] if game else []
    usages = (game or workspace.app.games).usages.values()
    return found | {usage.verb: usage.example for usage in sorted(usages, key=lambda usage: usage.verb in own)}
