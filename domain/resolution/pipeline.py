"""How every roll is made, in every game.

1. Attempt: a game reads its command into an `Attempt`, and refuses what it cannot allow.
2. Modifiers: each side is a `ReadySide`, with all that it adds. An attempt is only a value until it is resolved,
   so a rule from outside the game can give a side one more term, or an edge.
3. Throw: each side's faces are drawn, and tallied with its terms.
4. Grade: the tally is judged.
5. Effects: what follows from the result, or from the GM's ruling on it. The result itself stays as it was rolled.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

from rollbook.domain.chance.chance import Chance
from rollbook.domain.chance.draw import Draw
from rollbook.domain.chance.faces import Drawn
from rollbook.domain.chance.tally import Tally
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.resolution.grades import Grade
from rollbook.domain.resolution.modifiers import ReadySide
from rollbook.domain.resolution.targets import Target
from rollbook.domain.table.results import Resolved
from rollbook.domain.table.state import G, Table

NewDraw = Callable[[], Draw]
"""Starts a side's draw. A throw that needs no faces does not call it."""


class Throw(Value):
    """A game that needs more than the tally to grade it adds its own fields."""

    drawn: tuple[Drawn, ...]
    """The record of its faces, if it drew any."""
    tally: Tally


T = TypeVar("T", bound=Throw)
R = TypeVar("R", bound=Resolved)


class Attempt(Value, Generic[G, T, R], kw_only=True):
    """All that a roll takes from the table. Its methods are the steps that a game supplies."""

    table: Table[G]
    label: str
    side: ReadySide
    against: ReadySide | None = None
    target: Target | None = None

    def throw(self, side: ReadySide, new_draw: NewDraw) -> T:
        raise NotImplementedError

    def grade(self, throw: T, against: Tally | None) -> R:
        raise NotImplementedError

    def contest(self, throw: T, against: T) -> R:
        return self.grade(throw, against.tally)

    def effects(self, result: R) -> list[Event]:
        """The result as it goes on record, then what follows from it."""
        return [result]

    def result(self, kind: type[R], grade: Grade, tally: Tally, against: Tally | None = None, **own: Any) -> R:
        """The fields that every result has, with the game's `own`."""
        return kind(
            roll=self.table.entry,
            label=self.label,
            side=tally,
            against=against,
            target=self.target.number if self.target else None,
            outcome=grade.outcome,
            rule=grade.rule,
            **own,
        )


def resolve(attempt: Attempt[G, T, R], chance: Chance) -> list[Event]:
    facts: list[Event] = []
    throw = throw_side(attempt, attempt.side, 0, chance, facts)
    against = throw_side(attempt, attempt.against, 1, chance, facts) if attempt.against else None
    result = attempt.contest(throw, against) if against else attempt.grade(throw, None)
    again = attempt.table.again
    if not (again and (ruled := again.ruled.get(None))):
        return facts + attempt.effects(result)
    as_ruled, *effects = attempt.effects(stands := result.as_ruled(ruled))
    return [*facts, result if as_ruled is stands else replace(as_ruled, outcome=result.outcome), *effects]


def throw_side(attempt: Attempt[G, T, R], side: ReadySide, place: int, chance: Chance, facts: list[Event]) -> T:
    """Adds what the side pays and draws to `facts`. Typed and recorded faces go by its `place` on the line."""
    throw = attempt.throw(side, partial(chance.draw, place, side.roller))
    facts += side.facts + throw.drawn
    return throw
