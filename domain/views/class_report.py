"""How each pupil has done on the language questions: in all, by question, and class by class."""

from collections.abc import Iterable, Mapping, Sequence

from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, match, suggestion
from rollbook.domain.kernel.value import Value
from rollbook.domain.log.ledger import Ledger
from rollbook.domain.protocol.quiz import Question, QuestionsAsked
from rollbook.domain.views.latest_names import latest_names
from rollbook.domain.views.questions_asked import questions_in


class Score(Value):
    right: int
    asked: int

    @property
    def percent(self) -> int | None:
        """Rounded half up, as a teacher would."""
        return (200 * self.right + self.asked) // (2 * self.asked) if self.asked else None


class Scores(Value):
    total: Score
    questions: Mapping[str, Score]
    """Every question, by its code. Answers that were given only as a count are in the total alone."""

    @property
    def only_counted(self) -> int:
        return self.total.asked - sum(score.asked for score in self.questions.values())


class Lesson(Value):
    """One evening of the campaign."""

    number: int
    session: str
    title: str
    date: str


class Progress(Value):
    """A pupil's scores, or those of them all."""

    name: str
    overall: Scores
    lessons: tuple[Scores, ...]
    """One for each of the report's lessons."""


class Markbook(Value):
    questions: tuple[Question, ...]
    lessons: tuple[Lesson, ...]
    pupils: tuple[Progress, ...]
    """By name, with those who were never asked."""
    together: Progress

    @property
    def only_pupil(self) -> Progress | None:
        return self.pupils[0] if len(self.pupils) == 1 else None


ByLesson = Sequence[list[QuestionsAsked]]


def class_report(evenings: Sequence[tuple[str, Ledger]], who: str | None = None) -> Markbook:
    """Each evening comes with its session's name. A pupil goes by their character's latest name."""
    ledgers = [ledger for _, ledger in evenings]
    game = ledgers[-1].game
    if game.quiz is None:
        raise Refusal(tr("{game} has no language questions. Leave out --language.", game=game.title))
    questions = game.quiz.questions
    asked, called = _by_pupil(ledgers)
    names = sorted(asked, key=fold) if who is None else [_pupil(who, called)]
    lessons = tuple(
        Lesson(number, session, ledger.table.title, ledger.entries[0].at[:10])
        for number, (session, ledger) in enumerate(evenings, 1)
    )
    everyone = [[each for name in names for each in asked[name][at]] for at in range(len(lessons))]
    pupils = tuple(_progress(name, asked[name], questions) for name in names)
    return Markbook(questions, lessons, pupils, _progress("", everyone, questions))


def _by_pupil(ledgers: Sequence[Ledger]) -> tuple[dict[str, ByLesson], dict[str, str]]:
    """What each was asked, and the latest name for each name that a pupil has ended an evening with."""
    asked: dict[str, ByLesson] = {}
    called: dict[str, str] = {}
    for at, (ledger, names) in enumerate(latest_names(ledgers)):
        pupils = {who: each.name for who, each in ledger.table.cast.items() if each.is_player}
        for who, name in pupils.items():
            asked.setdefault(names[who], [[] for _ in ledgers])
            called[name] = names[who]
        for entry in ledger.plays():
            for questioned in [] if ledger.is_voided(entry.number) else questions_in(ledger, entry.number):
                if questioned.who in pupils:
                    asked[names[questioned.who]][at].append(questioned)
    return asked, called


def _pupil(word: str, called: Mapping[str, str]) -> str:
    if name := match(word, called):
        return name
    missing = tr("No player character is called {name}.", name=short(word))
    raise Refusal(f"{missing} {suggestion(word, dict.fromkeys(called.values()))}".strip())


def _progress(name: str, lessons: ByLesson, questions: Sequence[Question]) -> Progress:
    overall = _scores([each for lesson in lessons for each in lesson], questions)
    return Progress(name, overall, tuple(_scores(lesson, questions) for lesson in lessons))


def _scores(questions_asked: Sequence[QuestionsAsked], questions: Iterable[Question]) -> Scores:
    by_question = {}
    for question in questions:
        answers = [each.questions[question.code] for each in questions_asked if question.code in each.questions]
        by_question[question.code] = Score(sum(answers), len(answers))
    return Scores(
        Score(sum(each.right for each in questions_asked), sum(each.asked for each in questions_asked)), by_question
    )
