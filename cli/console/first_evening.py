"""The two questions that start an empty book."""

import re
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter

from rollbook.cli import terminal
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import match
from rollbook.domain.registry import Registry


def set_the_table(games: Registry, questions: PromptSession[str], attempt: Callable[[str], bool]) -> None:
    system, spellings = None, {name: name for name in games.systems} | {game.title: game.name for game in games}
    while system is None:
        which = tr("Which game ({games})?", games=", ".join(games.systems))
        answer = questions.prompt(f"{which} ", completer=WordCompleter(list(games.systems)))
        with suppress(Refusal):
            system = match(answer.strip(), spellings)
    questions.completer = None
    if not attempt(f"new --system {system}"):
        return
    stat, ask = next(iter(games[system].rules.stats), "climb"), tr("Names?") + " "
    terminal.say([tr("Name the players' characters, with any stats, like this: Ana {stat}=2, Bo", stat=stat)])
    waiting = deque(questions.prompt(ask).split(","))
    while waiting:
        names = re.sub(r"(?i)^add\s+", "", waiting.popleft().strip())  # Whoever knows the command will type it.
        if names and not attempt(f"add {names}"):
            waiting = deque(questions.prompt(ask, default=",".join([names, *waiting])).split(","))
