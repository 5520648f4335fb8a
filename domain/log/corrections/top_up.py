"""`--draw`: the recorded faces first, and new ones only for those that are missing."""

from collections.abc import Callable, Iterable, Sequence

from rollbook.domain.chance.chance import Addressing, OnRecord, Supply
from rollbook.domain.chance.draw import Draw
from rollbook.domain.chance.faces import DiceRolled, Die, Drawn
from rollbook.domain.chance.recorded import missing
from rollbook.domain.chance.roller import Roller
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.log.entry import Entry, Facts, draws_in, has_no_dice
from rollbook.domain.log.events import CardPicked
from rollbook.domain.log.ledger import Ledger, restated_line


def faces_for(
    ledger: Ledger, entry: Entry, amendments: Sequence[Entry], now: Entry | None = None
) -> tuple[list[Drawn], list[Drawn]]:
    """An entry's first faces, but for the sides that an amendment entered anew; and those that were added to it.

    `now` is a correction that is not in the ledger yet. Added dice that a hidden sheet gives are blank where they
    were drawn, and only the restatement holds them.
    """
    number, draws, added = entry.number, draws_in(entry.own_facts), list[Drawn]()
    top_ups = [*map(ledger.entry, ledger.top_ups(number)), *([now] if now else [])]
    for each in sorted({each.number: each for each in (*amendments, *top_ups)}.values(), key=lambda each: each.number):
        anew: list[Drawn] = []
        if each in amendments:
            added += draws_in(each.own_facts)
            if restated_line(entry, [each]).faces:
                anew = [drawn for drawn in draws_in(each.amended_facts) if drawn.source == "entered"]
        for drawn in each.faces_added.get(number, ()):
            if has_no_dice(drawn):
                added = [one for one in added if one.side != drawn.side]
                restated = (fact for part in each.restated if part.entry == number for fact in draws_in(part.facts))
                anew += [one for one in restated if one.side == drawn.side]
            else:
                added.append(drawn)
        draws = [drawn for drawn in draws if all(drawn.side != new.side for new in anew)] + anew
    return draws, added


class ToppedUp:
    """A supply of the faces on record, then those that earlier amendments added, then any from `more`."""

    fresh = False

    def __init__(self, draws: Sequence[Drawn], added: Sequence[Drawn], more: Supply | None = None) -> None:
        self.more = more
        self._on_record, self._added = OnRecord(draws), list(added)
        self._summed = {each.side for each in draws if isinstance(each, DiceRolled) and each.sum is not None}
        self._spare = [(each.side, *face) for each in added for face in _faces(each)]
        self._draws: list[_ToppedUpDraw] = []

    def draw(self, side: int, who: Roller) -> Draw:
        try:
            recorded = self._on_record.draw(side, who)
        except Refusal:
            recorded = None
            if not self.more and all(each.side != side for each in self._added):
                raise
        if recorded and side in self._summed:
            return recorded  # Its faces are not known, so there are none to keep.
        self._draws.append(_ToppedUpDraw(side, who, recorded, self))
        return self._draws[-1]

    def make_way(self, side: int) -> None:
        self._on_record.make_way(side)

    def spare(self, side: int, kind: Die | str) -> int | str | None:
        found = next((each for each in self._spare if each[:2] == (side, kind)), None)
        if found:
            self._spare.remove(found)
        return found[2] if found else None

    def generated(self) -> Facts:
        return tuple(fact for draw in self._draws for fact in draw.generated())


def _faces(drawn: Drawn) -> Iterable[tuple[Die | str, int | str]]:
    if isinstance(drawn, CardPicked):
        return [("card", drawn.card)]
    return zip(drawn.dice, drawn.faces, strict=False) if isinstance(drawn, DiceRolled) else ()


class _ToppedUpDraw(Draw):
    def __init__(self, side: int, who: Roller, recorded: Draw | None, supply: ToppedUp) -> None:
        super().__init__(side, who)
        self.source, self.address = (recorded.source, recorded.address) if recorded else ("generated", None)
        self._recorded, self._supply = recorded, supply
        self._new: Draw | None = None
        self._picked: list[CardPicked] = []

    def expect(self, kind: type[Drawn]) -> None:
        if self._recorded:
            self._recorded.expect(kind)

    def next_die(self, die: Die, wanted: str) -> int:
        return int(self._next(die, lambda draw: draw.next_die(die, wanted), lambda new: new.die(die, wanted)))

    def next_card(self, left: Sequence[str], wanted: str) -> str:
        def pick(new: Draw) -> str:
            card = new.next_card(left, wanted)
            picked = CardPicked(
                self.who.id, side=self.side, source=new.source, address=new.address, among=tuple(left), card=card
            )
            self._picked.append(picked)
            return card

        return str(self._next("card", lambda draw: draw.next_card(left, wanted), pick))

    def generated(self) -> Facts:
        return tuple(self._picked) or ((self._new.rolled(),) if self._new else ())

    def _next(self, kind: Die | str, old: Callable[[Draw], int | str], new: Callable[[Draw], int | str]) -> int | str:
        refusal: Refusal = missing(tr("a roll for {name}", name=self.who.name))
        if self._recorded:
            try:
                return old(self._recorded)
            except Refusal as lack:
                refusal = lack
        if self.source == "joint":
            self.source = "generated"  # The GM could foresee this face, and so the roll.
        if (face := self._supply.spare(self.side, kind)) is not None:
            return face
        if self._supply.more is None:
            raise refusal
        self._new = self._new or self._supply.more.draw(self.side, self.who)
        return new(self._new)


class PickedOnTrust:
    """The faces that an amendment says it generated, for an audit that has no seed."""

    fresh = True

    def __init__(self, draws: Sequence[Drawn], address: Addressing) -> None:
        self._faces = ToppedUp((), draws)
        self._address = address

    def draw(self, side: int, who: Roller) -> Draw:
        draw = self._faces.draw(side, who)
        draw.address = self._address(who)
        return draw

    def make_way(self, side: int) -> None:
        pass
