"""The only source of faces. The rules ask it for a side's draw, and cannot tell play from replay."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Protocol

from rollbook.domain.chance.draw import Draw
from rollbook.domain.chance.entered import EnteredDraw
from rollbook.domain.chance.faces import Address, Drawn, Source
from rollbook.domain.chance.generated import GeneratedDraw, Stream
from rollbook.domain.chance.keeping import Kept, KeptDraw
from rollbook.domain.chance.recorded import RecordedDraw, missing
from rollbook.domain.chance.roller import Roller
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.refusal import FacesMustStay, Refusal

Typed = tuple[tuple[str, ...], ...]
"""The words after `=`, one group a side. What a word means depends on the die that asks for it."""
AUTO = ("auto",)
Addressing = Callable[[Roller], Address]


class Supply(Protocol):
    """Where the faces come from that the GM did not type."""

    fresh: bool
    """Whether these are new faces, rather than ones drawn before."""

    def draw(self, side: int, who: Roller) -> Draw: ...

    def make_way(self, side: int) -> None:
        """The GM typed this side's faces."""


class FromSeed:
    fresh = True

    def __init__(self, seed: bytes, mix: bytes, address: Addressing) -> None:
        self._seed, self._mix, self._address = seed, mix, address
        self._streams: dict[int, Stream] = {}

    def draw(self, side: int, who: Roller) -> Draw:
        address = self._address(who)
        if address.lane not in self._streams:
            self._streams[address.lane] = Stream.at(self._seed, self._mix, address)
        return GeneratedDraw(side, who, self._streams[address.lane])

    def make_way(self, side: int) -> None:
        pass


class OnRecord:
    fresh = False

    def __init__(self, draws: Sequence[Drawn]) -> None:
        self._generated = {drawn.side for drawn in draws if drawn.source != "entered"}
        self._unused = list(draws)

    def draw(self, side: int, who: Roller) -> Draw:
        for index, drawn in enumerate(self._unused):
            if drawn.side == side:
                return RecordedDraw(who, self._unused.pop(index))
        raise missing(tr("a roll for {name}", name=who.name))

    def make_way(self, side: int) -> None:
        if side in self._generated:
            raise FacesMustStay(tr("Generated faces cannot be changed. Leave out = to keep them, or undo the roll."))


class OnTrust(OnRecord):
    """Generated faces as the log gives them, at the addresses where they should have been read."""

    fresh = True

    def __init__(self, draws: Sequence[Drawn], address: Addressing) -> None:
        super().__init__([drawn for drawn in draws if drawn.source == "generated"])
        self._address = address

    def draw(self, side: int, who: Roller) -> Draw:
        draw = super().draw(side, who)
        draw.address = self._address(who)
        return draw

    def make_way(self, side: int) -> None:
        pass


class Chance:
    def __init__(self, supply: Supply, typed: Typed = (), *, real_dice: bool = False, every_roll: bool = False) -> None:
        """`real_dice` is the house rule that nothing is generated without the word `auto`.

        With `every_roll`, even a step that is not reached is rolled, and those past the typed faces need no `auto`.
        """
        self.every_roll, self._fills_in = every_roll, every_roll and not real_dice
        self._supply = supply
        self._groups = list(typed)
        self._must_type = bool(typed) or (real_dice and supply.fresh)
        self._automatic: set[int] = set()
        self._kept: list[Kept] = []

    def keep(self, kept: Iterable[Kept]) -> None:
        self._kept = list(kept)

    def draw(self, side: int, who: Roller, like: Source | None = None) -> Draw:
        """A draw for one side. `like` is the source of the earlier faces that this draw adds to."""
        for at, kept in enumerate(self._kept):
            if kept.side == side:
                return KeptDraw(who, self._kept.pop(at), partial(self._new_draw, side, who, like))
        return self._new_draw(side, who, like)

    def _new_draw(self, side: int, who: Roller, like: Source | None) -> Draw:
        if not self._must_type and like is None:
            return self._supply.draw(side, who)
        group = self._groups[0] if self._groups else None
        if like == "entered" and self._supply.fresh and group in (None, AUTO):
            return EnteredDraw(side, who, (), absent=group is None)
        was_generated = like in ("generated", "joint")
        if was_generated and group not in (None, AUTO):
            raise Refusal(tr("That roll was generated, so its extra card is too. Leave out the = part."))
        if group == AUTO:
            self._groups.pop(0)
            self._automatic.add(side)
        if side in self._automatic or was_generated or not self._must_type or (group is None and self._fills_in):
            return self._supply.draw(side, who)
        self._supply.make_way(side)
        return self.entered(side, who, self._groups.pop(0) if self._groups else (), absent=group is None)

    @property
    def groups_left(self) -> int:
        """Of those that were typed."""
        return len(self._groups)

    def entered(self, side: int, who: Roller, words: tuple[str, ...], *, absent: bool) -> Draw:
        return EnteredDraw(side, who, words, absent=absent)

    def finish(self) -> None:
        if self._groups and (spare := [" ".join(group) for group in self._groups if group and group != AUTO]):
            raise Refusal(
                tr("Too many faces: this line has no use for {faces}. Leave them out.", faces=short(" / ".join(spare)))
            )
