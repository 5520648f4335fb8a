"""The questions that a teaching game puts to its players, as the code that all games share knows them."""

from collections.abc import Callable, Mapping, Sequence

from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.value import Value
from rollbook.domain.table.commands import Command


class Question(Value):
    code: str
    label: str
    """Translatable."""


class QuestionsAsked(Value):
    """One pupil's answers in one entry."""

    who: int
    right: int
    asked: int
    modifier: int
    questions: Mapping[str, bool]
    """Whether each was right, by its code. Empty where only the count was given."""


class Quiz(Value):
    questions: tuple[Question, ...]
    questions_asked: Callable[[Command, Sequence[Event]], list[QuestionsAsked]]
    """Those in one entry, on a roll or between rolls."""
    discreet: Callable[[Command, str], str]
    """A command's line, less what says which questions were right."""
