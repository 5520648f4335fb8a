"""Help points, hindrance [4.2] and language questions [4.3]."""

from typing import Literal

from rollbook.domain.chance.tally import Term
from rollbook.domain.event import Event
from rollbook.domain.games.zuria.commands import Answers, AskLanguage, Effort
from rollbook.domain.games.zuria.events import HelpGained, HelpSpent, LanguageAsked
from rollbook.domain.games.zuria.state import ZuriaTable
from rollbook.domain.messages import counted
from rollbook.domain.refusal import Refusal
from rollbook.domain.table.commands import Grant, Modifier
from rollbook.domain.table.state import Character

MOST_QUESTIONS = 5
Use = Literal["roll", "initiative"]


def check_player(character: Character) -> None:
    if character.npc:
        raise Refusal(f"{character.name} is the GM's, and has no help points. Use a plain modifier, such as +2.")


def check_usable_point(table: ZuriaTable, character: Character, use: Use = "roll") -> None:
    check_player(character)
    if not table.game.sheet(character.id).help:
        raise Refusal(f"{character.name} has no help point. To see where they went: history {character.name} help")
    if use == "roll" and table.game.order and character.id in table.game.order.helped:
        raise Refusal(f"{character.name} has already used a help point this round.")


def language_modifier(answers: Answers) -> int:
    """Right answers less wrong ones."""
    if not (1 <= answers.asked <= MOST_QUESTIONS and 0 <= answers.right <= answers.asked):
        raise Refusal(f"Language is right answers out of 1 to {MOST_QUESTIONS} asked, such as 4/5.")
    return answers.right - (answers.asked - answers.right)


def language_point(character: Character, answers: Answers) -> list[Event]:
    earned = character.is_player and answers.right == answers.asked
    return [HelpGained(character.id, 1, "language")] if earned else []


def ask_language(table: ZuriaTable, command: AskLanguage) -> list[Event]:
    character = table.sheet(command.who)
    asked = LanguageAsked(character.id, command.answers, language_modifier(command.answers))
    return [asked, *language_point(character, command.answers)]


def points_played(table: ZuriaTable, effort: Effort, use: Use) -> tuple[list[Term], list[Event]]:
    """The help, hindrance and language on one side. A point earned here cannot pay for this roll."""
    character = table.character(effort.side.who)
    terms: list[Term] = []
    facts: list[Event] = []
    if effort.help:
        _check_size(effort.help, (2, 3), "help is 2 for a trait that partly fits, or 3 for a perfect fit.")
        check_usable_point(table, character, use)
        if effort.defence and effort.defence.guard:
            raise Refusal(f"{character.name} can use one help point on a roll. Choose help or guard.")
        terms.append(Term("help", effort.help.value, effort.help.label))
        facts.append(HelpSpent(character.id, use))
    if effort.hinder:
        _check_size(effort.hinder, (1, 2), "hinder is 1 for a small hindrance, or 2 for a large one.")
        check_player(character)
        terms.append(Term("hindrance", -effort.hinder.value, effort.hinder.label))
        facts.append(HelpGained(character.id, 1, "hindrance"))
    if answers := effort.language:
        terms.append(Term("language", language_modifier(answers), f"{answers.right}/{answers.asked}"))
        facts += language_point(character, answers)
    return terms, facts


def _check_size(modifier: Modifier, sizes: tuple[int, int], rule: str) -> None:
    if modifier.value not in sizes:
        raise Refusal(rule)


def grant(table: ZuriaTable, command: Grant) -> list[Event]:
    character, held = table.present(command.who), table.game.sheet(command.who).help
    check_player(character)
    if not command.amount or held + command.amount < 0:
        raise Refusal(
            f"{character.name} holds {counted(held, 'help point')}. Give some (1), or take no more than that (-1)."
        )
    return [HelpGained(character.id, command.amount, "grant")]
