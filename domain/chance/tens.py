"""A d100 with more tens dice than one, of which the highest or the lowest counts."""

from collections.abc import Sequence

from rollbook.domain.chance.draw import Draw
from rollbook.domain.chance.faces import Die
from rollbook.domain.chance.tally import Face
from rollbook.domain.kernel.messages import tr

MOST_TENS = 2


def percentile(tens: int, units: int) -> int:
    """Of two d10. Each shows 10 for its zero."""
    return tens % 10 * 10 + units % 10 or 100


def picked(tens: Sequence[int], units: int, more: int) -> int:
    """The tens die that counts: the one that gives most if `more` is positive, and else least."""
    return (max if more > 0 else min)(tens, key=lambda each: percentile(each, units))


class TensDraw(Draw):
    """Gives the first d100 from the tens dice and then the units, and any other die as usual."""

    def __init__(self, draw: Draw, more: int) -> None:
        super().__init__(draw.side, draw.who)
        self.source, self._draw, self._more = draw.source, draw, more
        self.faces: list[Face] = []

    def next_die(self, die: Die, wanted: str) -> int:
        if self.faces:
            return self._draw.die(die, wanted)
        tens, units = [self._draw.tens() for _ in range(abs(self._more) + 1)], self._draw.die(10, tr("units die"))
        kept = tens.index(picked(tens, units, self._more))
        self.faces = [
            *(Face(10, each, "" if at == kept else "dropped") for at, each in enumerate(tens)),
            Face(10, units, "units"),
        ]
        self.source = self._draw.source
        return percentile(tens[kept], units)

    def next_card(self, left: Sequence[str], wanted: str) -> str:
        return self._draw.next_card(left, wanted)
