"""One side's faces, and the numbers that went into its total."""

from collections.abc import Iterable
from typing import Literal

from rollbook.domain.chance.faces import Die, Source, rank
from rollbook.domain.kernel.value import Value


class Term(Value):
    """One number that went into a total."""

    kind: str
    """`faces`, `stat`, `modifier`, or a word of the game's own."""
    value: int
    label: str = ""
    entry: int = 0
    """The earlier entry that it comes from, if any."""


Mark = Literal["", "kept", "dropped", "exploded", "extra", "against", "units"]
"""`against` is a die that the total is held against. The faces before `units` are those of its tens dice."""


class Face(Value, array_like=True, omit_defaults=False):
    die: Die | Literal["card"]
    value: int | str
    mark: Mark = ""


class Tally(Value):
    """One side's faces, terms and total."""

    who: int
    source: Source | None
    faces: tuple[Face, ...]
    terms: tuple[Term, ...]
    total: int | None
    hidden: Literal["", "total", "faces"] = ""
    """How much of it comes from its roller's hidden sheet: what was added, or the dice themselves too."""
    fraction: str = ""
    """In place of `total`, one from another tool that is no whole number."""

    @property
    def stated(self) -> float | None:
        return float(self.fraction) if self.fraction else self.total

    @property
    def sign(self) -> str:
        """What stands before the total. Another tool's working is not on record, so its faces need not add up."""
        return "→" if self.source == "imported" else "="

    @property
    def rolled(self) -> list[int | str]:
        return [rank(face.value) if isinstance(face.value, str) else face.value for face in self.faces]


def total_of(terms: Iterable[Term]) -> int:
    total = 0
    for term in terms:
        total += term.value
    return total
