"""The five language questions [4.3], and finding who was asked them in an entry."""

import re
from collections.abc import Sequence

from rollbook.domain.games.zuria import labels
from rollbook.domain.games.zuria.answers import question_code
from rollbook.domain.games.zuria.commands import Answering
from rollbook.domain.games.zuria.events import CheckResolved, LanguageAsked
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import translatable
from rollbook.domain.protocol.quiz import Question, QuestionsAsked, Quiz
from rollbook.domain.table.commands import Command

QUESTIONS = (
    Question("register", translatable("register")),
    Question("intent", translatable("intent")),
    Question("sequence", translatable("sequence")),
    Question("function", translatable("function")),
    Question("stance", translatable("stance")),
)


def _by_question(command: Command) -> dict[int, dict[str, bool]]:
    given = command.answers_given if isinstance(command, Answering) else {}
    return {who: {each.question: each.right for each in answers.questions} for who, answers in given.items()}


def questions_asked(command: Command, facts: Sequence[Event]) -> list[QuestionsAsked]:
    """The counts are in the facts, which players see. Only the command says which questions were right."""
    questions = _by_question(command)
    found: dict[int, QuestionsAsked] = {}
    for fact in facts:
        if isinstance(fact, LanguageAsked):
            right, asked = fact.answers.right, fact.answers.asked
            found[fact.who] = QuestionsAsked(fact.who, right, asked, fact.modifier, questions.get(fact.who, {}))
        for tally in fact.tallies if isinstance(fact, CheckResolved) else ():
            # A term that names an entry was asked there, and waited for this roll.
            for term in tally.terms:
                if term.kind == labels.LANGUAGE and not term.entry:
                    right, asked = map(int, term.label.split("/"))
                    found[tally.who] = QuestionsAsked(tally.who, right, asked, term.value, questions.get(tally.who, {}))
    return list(found.values())


def discreet(command: Command, line: str) -> str:
    if not any(_by_question(command).values()):
        return line
    elided = re.sub(
        r"""(?<![\w-])([\w-]+)[=:]["']?[^\s,;=:"']++(?![=:])""",
        lambda found: "…" if question_code(found[1]) else found[0],
        line,
    )
    return re.sub(r"""…(?:[\s,;"']+…)+""", "…", elided)


QUIZ = Quiz(QUESTIONS, questions_asked, discreet)
