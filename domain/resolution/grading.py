"""A game's own grades of success, and which of them a roll earns."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise

from rollbook.domain.kernel.messages import listed, tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.resolution.criteria import OF_THE_DICE, Criterion, Unknown, criterion, kind_of
from rollbook.domain.resolution.grades import Grade, judge_total
from rollbook.domain.resolution.targets import Target
from rollbook.domain.table.results import OUTCOMES, Outcome

MOST_GRADES = 20


class GradeRule(Value):
    name: str
    outcome: Outcome
    when: str = ""
    """Empty for the one that is left when no other holds."""


class Reading(Value):
    """A roll, as a condition reads it."""

    total: int
    target: Target | None
    sheet: Mapping[str, int]
    """Each `@word`, with `npc` and `opposed`."""
    dice: tuple[int, ...] = ()
    natural: int | None = None
    against: tuple[int, ...] = ()

    def __call__(self, word: str) -> int:
        value = self.sheet[word] if word in self.sheet else self._of_the_roll(word)
        if value is None:
            raise Unknown
        return value

    def _of_the_roll(self, word: str) -> int | None:
        target, dice = self.target, self.dice
        match kind := kind_of(word):
            case "total":
                return self.total
            case "target":
                return target.number if target else None
            case "margin":
                return (self.total - target.number) * (-1 if target.under else 1) if target else None
            case "upper":
                return target.success_at if target else None
            case "dice":
                return len(dice)
            case "natural":
                return self.natural
            case "highest" | "lowest":
                return (max if word == "highest" else min)(dice, default=None)
        number = int(word[len(kind) - 1 :])
        if kind == "countN":
            return dice.count(number)
        return next(iter((dice if kind == "dieN" else self.against)[number - 1 :]), None)


class Grading(Value, cache_hash=True):
    grades: tuple[GradeRule, ...] = ()
    """Best first."""
    up: str = ""
    down: str = ""
    """When a roll moves by one grade."""
    flags: tuple[tuple[str, str], ...] = ()
    """Each name, with its condition."""

    @property
    def criteria(self) -> list[Criterion]:
        texts = (*(each.when for each in self.grades), self.up, self.down, *(when for _, when in self.flags))
        return [criterion(text) for text in texts if text]

    def grade(self, reading: Reading) -> Grade:
        """By the target alone, if a condition reads something that the roll lacks."""
        with suppress(Unknown):
            if self.grades:
                place = self._place(reading)
                up, down = (bool(when) and criterion(when).holds(reading) for when in (self.up, self.down))
                moved = min(max(place - up + down, 0), len(self.grades) - 1)
                rule = "graded" if moved == place else "graded-up" if moved < place else "graded-down"
                return Grade(self.grades[moved].outcome, rule, self.grades[moved].name)
        return judge_total(reading.total, reading.target)

    def _place(self, reading: Reading) -> int:
        """From the worst up to the one with no condition, so that a fumble counts first. Then from the best down."""
        rest = next(at for at, each in enumerate(self.grades) if not each.when)
        order = (*range(len(self.grades) - 1, rest, -1), *range(rest))
        return next((at for at in order if criterion(self.grades[at].when).holds(reading)), rest)

    def flagged(self, reading: Reading) -> tuple[str, ...]:
        found = []
        for name, when in self.flags:
            with suppress(Unknown):
                found += [name] if criterion(when).holds(reading) else []
        return tuple(found)

    def better(self, own: Grade, theirs: Grade, lead: int) -> Grade:
        """Of two rolls that each have their own target. `lead` is by how much the first's is the easier."""
        if own.outcome == "failure" or own.outcome is None:
            return own
        names = [each.name for each in self.grades] if own.name and theirs.name else [*OUTCOMES]
        first, second = (
            names.index(each.name if own.name and theirs.name else each.outcome or "failure") for each in (own, theirs)
        )
        if first == second and not lead:
            return replace(own, outcome="partial", rule="deadlock")
        if first < second or (first == second and lead > 0):
            return replace(own, rule="better-grade")
        failed = next((each.name for each in self.grades if each.outcome == "failure"), "")
        return Grade("failure", "worse-grade", own.name and failed)


@lru_cache(maxsize=64)
def words_read(grading: Grading) -> frozenset[str]:
    return frozenset(word for each in grading.criteria for word in each.words)


@lru_cache(maxsize=64)
def reads_dice(grading: Grading) -> bool:
    return any(kind_of(word) in OF_THE_DICE for word in words_read(grading))


def check_grade_name(name: str) -> None:
    if not re.fullmatch(r"[^\W\d_][\w-]{0,29}", name) or name != fold(name) or name in ("stands", "sealed"):
        raise Refusal(tr("Name it with one word of up to 30 letters, digits and hyphens, other than stands or sealed."))


def check_grades(grades: Sequence[GradeRule]) -> None:
    if len(grades) > MOST_GRADES or len({each.name for each in grades}) < len(grades):
        raise Refusal(tr("A check has at most {limit} grades, each with its own name.", limit=MOST_GRADES))
    rests = [each.name for each in grades if not each.when]
    if grades and not rests:
        raise Refusal(tr("Some roll could have none of these grades. Leave the condition off one, to take the rest."))
    if len(rests) > 1:
        raise Refusal(tr("{grades} have no condition, and only one grade can take the rest.", grades=listed(rests)))
    for better, worse in pairwise(grades):
        if OUTCOMES.index(better.outcome) > OUTCOMES.index(worse.outcome):
            raise Refusal(
                tr("Grades go best first. Put {better} before {worse}.", better=worse.name, worse=better.name)
            )
