"""`help`: only the commands of the game in play, each with an example."""

from collections.abc import Iterator

from rollbook.cli import group
from rollbook.cli.desk import Desk, NoSession
from rollbook.cli.reply import Reply
from rollbook.domain.games.shipped import SHIPPED_USAGES, tmp_usages
from rollbook.domain.spelling import fold

_NOTES = (
    "Faces from real dice or cards follow a lone =. Without it they are generated.",
    'A reason follows " # ". "help COMMAND" says more about one.',
)


def system_in_play(desk: Desk) -> str | None:
    try:
        system = desk.listing().system
    except NoSession:
        return None
    return system if system in (*SHIPPED_USAGES, "dice") else None


def examples(system: str | None, in_console: bool) -> dict[str, str]:
    """The game's own commands come last, where a short terminal still shows them."""
    found = {verb: each for verb, each in group.EXAMPLES.items() if not (in_console and verb in group.SHELL_ONLY)}
    if in_console:
        found["quit"] = "quit, or Ctrl-D"
    own = {u.verb: u for u in SHIPPED_USAGES.get(system, ())} if system else {}
    for usage in sorted(tmp_usages(system).values(), key=lambda usage: usage.verb in own):
        found[usage.verb] = usage.example
    return found


def help_(desk: Desk, command: str | None) -> Reply:
    system = system_in_play(desk)
    if command is None:
        found = examples(system, desk.busy)

        def listing() -> Iterator[str]:
            yield from (f"  {verb:<11} {example}" for verb, example in found.items())
            yield from _NOTES

        return Reply(lambda: {"commands": found}, listing)
    usage = tmp_usages(system).get(fold(command)) if system else None
    text = (
        f"{usage.shape}\n  {usage.does} {usage.more}\n  Example: {usage.example}" if usage else group.help_text(command)
    )
    return Reply(lambda: {"help": text}, text.splitlines)
