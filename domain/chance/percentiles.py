"""Percentile dice typed apart: `40 7` for the d100 face that is written `40+7`."""

from collections.abc import Sequence
from itertools import islice

from rollbook.domain.chance.chance import Chance, OnRecord, Typed
from rollbook.domain.chance.draw import Draw
from rollbook.domain.chance.entered import EnteredDraw
from rollbook.domain.chance.faces import Die
from rollbook.domain.chance.roller import Roller
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.domain.kernel.refusal import Refusal

_TENS = lazy_pattern("[0-9]0")
_UNITS = lazy_pattern("[0-9]|10")


def are_apart(tens: str, units: str) -> bool:
    return bool(_TENS.fullmatch(tens) and _UNITS.fullmatch(units))


class Pairing(Chance):
    """A trial, in which each d100 takes two words if it can."""

    def __init__(self, typed: Typed) -> None:
        super().__init__(OnRecord(()), typed)
        self._typed = typed
        self._draws: dict[tuple[str, ...], _PairingDraw] = {}

    def entered(self, side: int, who: Roller, words: tuple[str, ...], *, absent: bool) -> Draw:
        self._draws[words] = _PairingDraw(side, who, words)
        return self._draws[words]

    @property
    def joined(self) -> Typed:
        """The faces as typed, with each pair that was taken as one word."""
        return tuple(tuple(self._draws[group].joined) if group in self._draws else group for group in self._typed)


class _PairingDraw(EnteredDraw):
    def __init__(self, side: int, who: Roller, words: Sequence[str]) -> None:
        super().__init__(side, who, words)
        self.joined = list(words)

    def next_die(self, die: Die, wanted: str) -> int:
        tens, units, after = [*islice(self._words, 3), "", "", ""][:3]
        if die == 100 and are_apart(tens, units):
            if are_apart(units, after) and after != "10":
                raise Refusal(tr("That 10 could be tens or units. Join each pair of dice, as in 40+7."))
            at = len(self.joined) - len(self._words)
            self._words.popleft()
            self._words[0] = f"{tens}+{units}"
            self.joined[at : at + 2] = [self._words[0]]
        return super().next_die(die, wanted)
