"""Reading a pupil's answers: a count such as `4/5`, or a yes or a no for each question asked."""

import re
from collections.abc import Sequence
from typing import cast

from rollbook.domain.games.zuria import basque
from rollbook.domain.games.zuria.commands import QUESTION_CODES, Answer, Answers, AskLanguage, Effort, QuestionCode
from rollbook.domain.games.zuria.rules.help import no_pupil
from rollbook.domain.games.zuria.state import ZuriaState, ZuriaTable
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, keyword
from rollbook.domain.kernel.value import replace
from rollbook.domain.syntax.cells import yes_or_no
from rollbook.domain.syntax.reader import Reader
from rollbook.domain.table.state import GM


def question_code(word: str) -> str | None:
    return fold(word) if fold(word) in QUESTION_CODES else basque.QUESTIONS.english(word)


def read_language(reader: Reader[ZuriaState]) -> AskLanguage:
    pupil, words = reader.who(), [reader.take(tr("the answers"))]
    if (who := pupil.id) != GM and pupil.npc:
        raise no_pupil(pupil)
    if not re.search("[=:]", words[0]) and not question_code(words[0]):
        return AskLanguage(who, _count(words[0]))
    while reader:
        words.append(reader.take(""))
    return AskLanguage(who, _by_question(reader.table, ",".join(words)))


def answers_on_a_roll(table: ZuriaTable, text: str) -> Answers:
    return _by_question(table, text) if re.search("[=:]", text) or question_code(text) else _count(text)


def for_the_pupil(table: ZuriaTable, sides: Sequence[Effort]) -> list[Effort]:
    """The GM's characters answer no questions, so answers typed after one are those of the one pupil in the roll."""
    strays = [side for side in sides if side.language and table.character(side.side.who).npc]
    if not strays:
        return list(sides)
    pupils = [side for side in sides if table.character(side.side.who).is_player]
    if len(strays) > 1 or len(pupils) != 1 or pupils[0].language:
        raise no_pupil(table.character(strays[0].side.who))
    return [replace(side, language=strays[0].language if side is pupils[0] else None) for side in sides]


def _count(text: str) -> Answers:
    found = re.fullmatch("([0-9]{1,3})/([0-9]{1,3})", text)
    if not text:
        raise Refusal(tr("Language is right answers out of those asked, such as 4/5, not nothing."))
    if not found:
        raise Refusal(tr("Language is right answers out of those asked, such as 4/5, not {text}.", text=short(text)))
    return Answers(int(found[1]), int(found[2]))


def _by_question(table: ZuriaTable, text: str) -> Answers:
    given = [_answer(part) for part in re.split(r"[,;\s]+", text) if part]
    in_order = tuple(sorted(given, key=lambda answer: QUESTION_CODES.index(answer.question)))
    answers = Answers(sum(answer.right for answer in given), len(given), in_order)
    if table.rules_version < 2:
        raise Refusal(
            tr(
                "This session's rules keep only the count, so type {right}/{asked}. "
                "Each question can be marked from the next evening on: new --after SESSION",
                right=answers.right,
                asked=answers.asked,
            )
        )
    return answers


def _answer(text: str) -> Answer:
    word, _, verdict = text.replace(":", "=", 1).partition("=")
    if re.fullmatch("[0-9]+/[0-9]+", word):
        raise Refusal(tr("Give a count such as 4/5, or a yes or a no for each question, not both."))
    code = cast(QuestionCode, question_code(word) or keyword(word, QUESTION_CODES, tr("a language question")))
    if not verdict:
        raise Refusal(tr("{word} needs a yes or a no, as in {word}=yes.", word=short(word)))
    if fold(verdict) == "x":
        raise Refusal(tr("An x could mean right or wrong. Type {word}=yes or {word}=no.", word=short(word)))
    return Answer(code, yes_or_no(basque.ANSWERS.english(verdict) or verdict, short(word)))


def offered() -> Sequence[str]:
    """Each question with each answer, for Tab."""
    english = [f"{code}={answer}" for code in QUESTION_CODES for answer in ("yes", "no")]
    return [*english, *(f"{word}={each}" for word in basque.QUESTIONS.offered() for each in basque.ANSWERS.offered())]
