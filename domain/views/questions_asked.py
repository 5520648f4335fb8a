"""The questions that were put to pupils, entry by entry."""

from rollbook.domain.log.entry import Amend, Ask, Statement
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.protocol.game import AnyGame
from rollbook.domain.protocol.quiz import QuestionsAsked
from rollbook.domain.table.commands import Command


def questions_in(ledger: Ledger, number: int) -> list[QuestionsAsked]:
    """As a line of play now stands, voided or not."""
    quiz = ledger.game.quiz
    return (
        quiz.questions_asked(ledger.said(number).command, ledger.facts(number))
        if quiz and ledger.is_play(number)
        else []
    )


def discreet_line(game: AnyGame, said: Statement) -> str:
    """What was typed, fit for a class to read."""
    return game.quiz.discreet(_played(said.command), said.line) if game.quiz else said.line


def _played(command: Command) -> Command:
    """The command that an amendment or a call holds."""
    if isinstance(command, Amend):
        return _played(command.said.command)
    return command.command if isinstance(command, Ask) else command
