"""Whether each person rolled low or high. Low is good in some games, so nobody is called lucky or unlucky."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal

from rollbook.domain.chance.faces import FACE_RANKS, JOKER, NUMBER_RANKS, CardsDrawn, Deck, DiceRolled, faces_of, rank
from rollbook.domain.kernel.messages import tr, translatable, trn
from rollbook.domain.kernel.value import Value
from rollbook.domain.views.percentile import FairDie, FairHand, Throw, percentile
from rollbook.domain.views.phrases import name_word

LOW_BELOW, HIGH_ABOVE = 10, 90
_READINGS = {
    "low": translatable("{name} rolled low"),
    "middling": translatable("{name} rolled neither low nor high"),
    "high": translatable("{name} rolled high"),
}


class Standing(Value):
    """All of one person's faces, against every other way that the same dice and cards could have fallen."""

    who: str
    count: int
    percentile: float

    @property
    def reading(self) -> Literal["low", "middling", "high"]:
        return "low" if self.percentile < LOW_BELOW else "high" if self.percentile > HIGH_ABOVE else "middling"

    @property
    def headline(self) -> str:
        return tr(_READINGS[self.reading], name=name_word(self.who))

    def comparison(self, of_campaign: bool) -> str:
        """Rounded towards the middle, so that it never claims too much."""
        beaten = max(self.percentile, 100 - self.percentile)
        count, total = (999, 1000) if beaten >= 99.9 else (int(beaten), 100)
        if count == 50:
            return tr("right in the middle")
        if self.percentile < 50 and of_campaign:
            return tr("lower than {count} campaigns in {total}", count=count, total=total)
        if self.percentile < 50:
            return tr("lower than {count} evenings in {total}", count=count, total=total)
        if of_campaign:
            return tr("higher than {count} campaigns in {total}", count=count, total=total)
        return tr("higher than {count} evenings in {total}", count=count, total=total)

    def detail(self, of_campaign: bool) -> str:
        return trn(
            "{comparison}, over {count} face",
            "{comparison}, over {count} faces",
            self.count,
            comparison=self.comparison(of_campaign),
        )


def standing(who: str, draws: Sequence[DiceRolled | CardsDrawn]) -> Standing:
    count = sum(len(drawn.faces if isinstance(drawn, DiceRolled) else drawn.cards) for drawn in draws)
    return Standing(who, count, round(percentile(each for drawn in draws for each in _scored(drawn)), 4))


def _scored(drawn: DiceRolled | CardsDrawn) -> Iterator[tuple[Throw, int]]:
    if isinstance(drawn, CardsDrawn):
        hand = FairHand(values_left(drawn.deck, drawn.out), len(drawn.cards))
        yield hand, sum(hand.score(card_value(card)) for card in drawn.cards)
        return
    for die, face in zip(drawn.dice, drawn.faces, strict=False):
        faces = faces_of(die)
        fair = FairDie(len(faces))
        yield fair, fair.score(face - faces[0])


def card_value(card: str) -> int:
    """An Ace is 1 and a King 13. A Joker counts as an Ace, as it does in a check."""
    return 1 if card == JOKER else (NUMBER_RANKS + FACE_RANKS).index(rank(card)) + 1


@lru_cache(maxsize=1024)
def values_left(deck: Deck, out: tuple[str, ...]) -> tuple[int, ...]:
    return tuple(sorted(map(card_value, deck.without(out))))
