"""Faces that are already on record, for corrections and for an audit with no seed."""

from collections.abc import Sequence

from rollbook.domain.chance.draw import Draw
from rollbook.domain.chance.faces import CardsDrawn, CardsPicked, DiceRolled, Die, Drawn, faces_of
from rollbook.domain.chance.roller import Roller
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import FacesMustStay, NotOnRecord, Refusal


def other_kind(drawn: Drawn) -> FacesMustStay:
    kinds = ", ".join(sorted(tr("cards") if kind == "card" else f"d{kind}" for kind in drawn.kinds))
    return FacesMustStay(
        tr(
            "The faces on record are of another kind ({kinds}), and an amendment keeps them. Undo it and roll again.",
            kinds=kinds,
        )
    )


def missing(wanted: str) -> NotOnRecord:
    return NotOnRecord(
        tr("It needs a face that is not on record ({face}), and a correction never draws one.", face=wanted)
    )


class RecordedDraw(Draw):
    def __init__(self, who: Roller, drawn: Drawn) -> None:
        super().__init__(drawn.side, who)
        self.source, self.address = drawn.source, drawn.address
        self._drawn = drawn
        self._spare_dice = list(zip(drawn.dice, drawn.faces, strict=False)) if isinstance(drawn, DiceRolled) else []
        self._spare_cards = list(drawn.cards) if isinstance(drawn, CardsDrawn | CardsPicked) else []

    def expect(self, kind: type[Drawn]) -> None:
        if self._spare_cards and not isinstance(self._drawn, kind):
            raise FacesMustStay(
                tr("The cards on record are from another deck, and an amendment keeps them. Undo it and draw again.")
            )

    def known_sum(self, dice: Sequence[Die]) -> int | None:
        drawn = self._drawn
        return drawn.sum if isinstance(drawn, DiceRolled) and drawn.dice == tuple(dice) else None

    def next_die(self, die: Die, wanted: str) -> int:
        for index, (kind, face) in enumerate(self._spare_dice):
            if kind == die:
                if face not in faces_of(die):
                    raise Refusal(tr("A d{die} cannot show {face}.", die=die, face=face))
                del self._spare_dice[index]
                return face
        raise missing(wanted or tr("a d{die}", die=die)) if die in self._drawn.kinds else other_kind(self._drawn)

    def next_card(self, left: Sequence[str], wanted: str) -> str:
        if not self._spare_cards:
            raise missing(wanted) if "card" in self._drawn.kinds else other_kind(self._drawn)
        return self._spare_cards.pop(0)
