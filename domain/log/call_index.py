"""Which entries are calls, and which answer them. Proposals have an index of the same kind."""

from collections.abc import Callable


class CallIndex:
    def __init__(self, is_voided: Callable[[int], bool]) -> None:
        self._is_voided = is_voided
        self._answers: dict[int, list[int]] = {}
        self._open: set[int] = set()

    @property
    def unanswered(self) -> list[int]:
        """The calls in force that have no answer in force."""
        return sorted(self._open)

    def answer_to(self, call: int) -> int | None:
        return next((each for each in self._answers.get(call, ()) if not self._is_voided(each)), None)

    def add(self, call: int) -> None:
        self._answers[call] = []
        self._open.add(call)

    def add_answer(self, call: int, answer: int) -> None:
        self._answers[call].append(answer)
        self.review(call)

    def review(self, number: int) -> None:
        """After a call or its answer was undone or restored."""
        if number not in self._answers:
            return
        if self._is_voided(number) or self.answer_to(number):
            self._open.discard(number)
        else:
            self._open.add(number)
