"""The two questions that start an empty book."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter

from rollbook.cli import terminal
from rollbook.domain.games.registry import Registry
from rollbook.domain.messages import tr
from rollbook.domain.refusal import Refusal
from rollbook.domain.spelling import match


def set_the_table(games: Registry, questions: PromptSession[str], attempt: Callable[[str], bool]) -> None:
    game, spellings = None, {game.name: game.name for game in games} | {game.title: game.name for game in games}
    while game is None:
        which = tr("Which game ({games})?", games=", ".join(games.names))
        answer = questions.prompt(f"{which} ", completer=WordCompleter(list(games.names)))
        with suppress(Refusal):
            game = games.get(match(answer.strip(), spellings) or "")
    questions.completer = None
    if not attempt(f"new --system {game.name}"):
        return
    stat, ask = next(iter(game.rules.stats), "climb"), tr("Names?") + " "
    terminal.say([tr("Name the players' characters, with any stats, like this: Ana {stat}=2, Bo", stat=stat)])
    waiting = deque(questions.prompt(ask).split(","))
    while waiting:
        if (names := waiting.popleft().strip()) and not attempt(f"add {names}"):
            waiting = deque(questions.prompt(ask, default=",".join([names, *waiting])).split(","))
