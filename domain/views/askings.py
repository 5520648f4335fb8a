"""The questions that were put to pupils, entry by entry."""

from rollbook.domain.games.protocol import AnyGame
from rollbook.domain.games.quiz import Asking
from rollbook.domain.log.entry import Amend, Statement
from rollbook.domain.log.ledger import Ledger


def askings_in(ledger: Ledger, number: int) -> list[Asking]:
    """As a line of play now stands, voided or not."""
    quiz = ledger.game.quiz
    return quiz.askings(ledger.said(number).command, ledger.facts(number)) if quiz and ledger.is_play(number) else []


def discreet_line(game: AnyGame, said: Statement) -> str:
    """What was typed, fit for a class to read."""
    command, line = said.command, said.line
    if game.quiz is None:
        return line
    return game.quiz.discreet(command.said.command if isinstance(command, Amend) else command, line)
