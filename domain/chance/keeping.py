"""Rolling again: the faces that stay come from the earlier roll, and only the rest are drawn and recorded."""

from collections.abc import Callable, Collection, Sequence
from itertools import zip_longest
from typing import TypeVar

from rollbook.domain.chance.draw import Draw
from rollbook.domain.chance.faces import DiceRolled, Die, Source
from rollbook.domain.chance.roller import Roller
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import Value, replace


class Kept(Value):
    """One side's dice as they lie. One that is picked up has no face."""

    side: int
    who: int
    source: Source
    dice: tuple[tuple[Die, int | None], ...]
    sum: int | None = None

    @classmethod
    def of(cls, drawn: DiceRolled) -> "Kept":
        return cls(drawn.side, drawn.who, drawn.source, tuple(zip_longest(drawn.dice, drawn.faces)), drawn.sum)

    def picked_up(self, places: Collection[int]) -> "Kept":
        """With no places, all of them."""
        dice = ((die, None if at in places else face) for at, (die, face) in enumerate(self.dice, 1))
        return replace(self, dice=tuple(dice) if places else (), sum=None)

    def with_new(self, drawn: DiceRolled) -> "Kept":
        if not self.dice:
            return Kept.of(drawn)
        new = list(zip(drawn.dice, drawn.faces, strict=False))
        dice = [each if each[1] is not None else _take(new, each[0]) or each for each in self.dice]
        return replace(self, dice=(*dice, *new))


F = TypeVar("F", bound=int | None)


def _take(faces: list[tuple[Die, F]], die: Die) -> tuple[Die, F] | None:
    return next((faces.pop(at) for at, (kind, _) in enumerate(faces) if kind == die), None)


class KeptDraw(Draw):
    """Its record has no dice if it needed no new one."""

    def __init__(self, who: Roller, kept: Kept, new_draw: Callable[[], Draw]) -> None:
        super().__init__(kept.side, who)
        self._kept, self._left, self._new_draw = kept, list(kept.dice), new_draw
        self._new = None if kept.dice else new_draw()
        self.source = self._new.source if self._new else kept.source

    def _next(self, die: Die, draw: Callable[[Draw], int]) -> int:
        if (found := _take(self._left, die)) and found[1] is not None:
            return found[1]
        self._new = self._new or self._new_draw()
        self.source = self._new.source
        return draw(self._new)

    def next_die(self, die: Die, wanted: str) -> int:
        return self._next(die, lambda new: new.die(die, wanted))

    def tens(self) -> int:
        return self._next(10, lambda new: new.tens())

    def d66(self, wanted: str = "") -> int:
        return self._new.d66(wanted) if self._new and not self._kept.dice else super().d66(wanted)

    def known_sum(self, dice: Sequence[Die]) -> int | None:
        if self._new:
            return self._new.sum_only(dice)
        return self._kept.sum if [die for die, _ in self._kept.dice] == list(dice) else None

    def next_card(self, left: Sequence[str], wanted: str) -> str:
        raise Refusal(tr("Only dice can be rolled again."))

    def rolled(self) -> DiceRolled:
        return self._new.rolled() if self._new else DiceRolled(self.who.id, side=self.side, source=self.source, dice=())
