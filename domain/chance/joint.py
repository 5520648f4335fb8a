"""Faces from a seat's key and its player's bits. docs/format-seats.md gives these inputs byte for byte."""

from rollbook.domain.chance.chance import Chance, Typed
from rollbook.domain.chance.draw import Draw
from rollbook.domain.chance.faces import Source
from rollbook.domain.chance.generated import GeneratedDraw, Stream, digest
from rollbook.domain.chance.roller import Roller


def key_in_series(seed: bytes, salt: str, who: int, place: int) -> bytes:
    return digest(b"rollbook key", seed, salt.encode(), b"%d" % who, b"%d" % place)


class JointDraw(GeneratedDraw):
    source: Source = "joint"


class Joint:
    """Every side reads on through one stream. No cut enters it, or the GM could try cuts until one suited."""

    fresh = True

    def __init__(self, key: bytes, bits: bytes) -> None:
        self._stream = Stream(key, bits)

    def draw(self, side: int, who: Roller) -> Draw:
        return JointDraw(side, who, self._stream)

    def make_way(self, side: int) -> None:
        pass


def blank_chance(typed: Typed = (), *, real_dice: bool = False) -> Chance:
    """Faces that are always the same, for a trial. They tell nothing of those to come."""
    return Chance(Joint(bytes(32), bytes(32)), typed, real_dice=real_dice)
