"""Help points, hindrance [4.2] and language questions [4.3]."""

from collections.abc import Sequence
from typing import Literal

from rollbook.domain.chance.tally import Term
from rollbook.domain.games.zuria import labels
from rollbook.domain.games.zuria.commands import QUESTION_CODES, Answers, AskLanguage, Effort
from rollbook.domain.games.zuria.events import HelpGained, HelpSpent, LanguageAsked
from rollbook.domain.games.zuria.state import ZuriaTable
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import alternatives, tr, trn
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.table.commands import Grant
from rollbook.domain.table.state import Character
from rollbook.domain.table.validity import check_numbers

MOST_QUESTIONS = 5
HELP_SIZES = (2, 3)
HINDRANCE_SIZES = (1, 2)
MOST_LANGUAGE = 5
"""How far language can move one roll, either way."""
LANGUAGE_LIMIT_SINCE = 2
ONLY_PUPILS_ANSWER_SINCE = 3

Use = Literal["roll", "initiative"]


def check_player(character: Character) -> None:
    if character.npc:
        raise Refusal(
            tr("{name} is the GM's, and has no help points. Use a plain modifier, such as +2.", name=character.name)
        )


def check_usable_point(table: ZuriaTable, character: Character, use: Use = "roll") -> None:
    check_player(character)
    if not table.game.sheet(character.id).help:
        raise Refusal(tr("{name} has no help point. To see where they went: history {name} help", name=character.name))
    if use == "roll" and table.game.order and character.id in table.game.order.helped:
        raise Refusal(tr("{name} has already used a help point this round.", name=character.name))


def check_questions(answers: Answers) -> None:
    codes = [answer.question for answer in answers.questions]
    for at, code in enumerate(codes):
        if code not in QUESTION_CODES:
            raise Refusal(tr("A language question is {questions}.", questions=alternatives(QUESTION_CODES)))
        if code in codes[:at]:
            raise Refusal(tr("{question} is marked twice. Mark each question once.", question=code))
    if codes and (sum(answer.right for answer in answers.questions), len(codes)) != (answers.right, answers.asked):
        raise Refusal(tr("The count of right answers must agree with the questions that are marked."))


def language_modifier(answers: Answers) -> int:
    """Right answers less wrong ones."""
    check_questions(answers)
    if not (1 <= answers.asked <= MOST_QUESTIONS and 0 <= answers.right <= answers.asked):
        raise Refusal(tr("Language is right answers out of 1 to {most} asked, such as 4/5.", most=MOST_QUESTIONS))
    return answers.right - (answers.asked - answers.right)


def language_total(table: ZuriaTable, terms: Sequence[Term]) -> int:
    total = sum(term.value for term in terms if term.kind == labels.LANGUAGE)
    return total if table.rules_version < LANGUAGE_LIMIT_SINCE else max(-MOST_LANGUAGE, min(total, MOST_LANGUAGE))


def language_limit(table: ZuriaTable, terms: Sequence[Term]) -> list[Term]:
    """The term that takes back whatever goes beyond the limit."""
    beyond = sum(term.value for term in terms if term.kind == labels.LANGUAGE) - language_total(table, terms)
    return [Term(labels.LANGUAGE_LIMIT, -beyond, "")] if beyond else []


def no_pupil(character: Character) -> Refusal:
    return Refusal(
        tr(
            "{name} is the GM's, and answers no questions. Put the answers after the pupil who gave them.",
            name=character.name,
        )
    )


def language_point(table: ZuriaTable, character: Character, answers: Answers) -> list[Event]:
    if character.npc and table.rules_version >= ONLY_PUPILS_ANSWER_SINCE:
        raise no_pupil(character)
    earned = character.is_player and answers.right == answers.asked
    return [HelpGained(character.id, 1, "language")] if earned else []


def ask_language(table: ZuriaTable, command: AskLanguage) -> list[Event]:
    character = table.sheet(command.who)
    asked = LanguageAsked(character.id, command.answers.count, language_modifier(command.answers))
    return [asked, *language_point(table, character, command.answers)]


def points_played(table: ZuriaTable, effort: Effort, use: Use) -> tuple[list[Term], list[Event]]:
    """The help, hindrance and language on one side. A point earned here cannot pay for this roll."""
    character = table.character(effort.side.who)
    terms: list[Term] = []
    facts: list[Event] = []
    if effort.help:
        if effort.help.value not in HELP_SIZES:
            raise Refusal(tr("help is 2 for a trait that partly fits, or 3 for a perfect fit."))
        check_usable_point(table, character, use)
        if effort.defence and effort.defence.guard:
            raise Refusal(tr("{name} can use one help point on a roll. Choose help or guard.", name=character.name))
        terms.append(Term(labels.HELP, effort.help.value, effort.help.label))
        facts.append(HelpSpent(character.id, use))
    if effort.hinder:
        if effort.hinder.value not in HINDRANCE_SIZES:
            raise Refusal(tr("hinder is 1 for a small hindrance, or 2 for a large one."))
        check_player(character)
        terms.append(Term(labels.HINDRANCE, -effort.hinder.value, effort.hinder.label))
        facts += [] if effort.uncalled else [HelpGained(character.id, 1, "hindrance")]
    if answers := effort.language:
        terms.append(Term(labels.LANGUAGE, language_modifier(answers), f"{answers.right}/{answers.asked}"))
        facts += language_point(table, character, answers)
    return terms, facts


def grant(table: ZuriaTable, command: Grant) -> list[Event]:
    check_numbers(command.amount)
    character, held = table.present(command.who), table.game.sheet(command.who).help
    check_player(character)
    if not command.amount or held + command.amount < 0:
        raise Refusal(
            trn(
                "{name} holds {count} help point. Give some (1), or take no more than that (-1).",
                "{name} holds {count} help points. Give some (1), or take no more than that (-1).",
                held,
                name=character.name,
            )
        )
    return [HelpGained(character.id, command.amount, "grant")]
