"""One side's dice or cards for one roll, whatever their source."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from rollbook.domain.chance.faces import Address, CardsDrawn, Deck, DiceRolled, Die, Drawn, Source, rank, take
from rollbook.domain.chance.roller import Roller
from rollbook.domain.kernel.messages import tr, trn
from rollbook.domain.kernel.refusal import Refusal

MOST_DICE = 1000


class Draw(ABC):
    """Hands out faces one at a time, and remembers them for the event that records them."""

    source: Source
    address: Address | None = None

    def __init__(self, side: int, who: Roller) -> None:
        self.side = side
        self.who = who
        self._dice: list[Die] = []
        self._faces: list[int] = []
        self._sum: int | None = None

    @abstractmethod
    def next_die(self, die: Die, wanted: str) -> int: ...

    @abstractmethod
    def next_card(self, left: Sequence[str], wanted: str) -> str: ...

    def next_named(self, left: Sequence[str], deck: Sequence[str], wanted: str) -> str:
        """A card of a deck on record, whose names need not be those of poker cards."""
        return self.next_card(left, wanted)

    def expect(self, kind: type[Drawn]) -> None:  # noqa: B027 - only recorded faces can be of another kind
        """Called before cards are asked for, with the event that will record them."""

    def known_sum(self, dice: Sequence[Die]) -> int | None:
        return None

    def finish(self) -> None:  # noqa: B027 - only entered faces can be left over
        """Called when the rules want no more faces."""

    def die(self, die: Die, wanted: str = "") -> int:
        if len(self._dice) == MOST_DICE:
            raise Refusal(tr("A roll uses at most {limit:,} dice, explosions and re-rolls counted.", limit=MOST_DICE))
        face = self.next_die(die, wanted)
        self._dice.append(die)
        self._faces.append(face)
        return face

    def d66(self, wanted: str = "") -> int:
        """Two d6, read as tens and units. They are recorded as the d6 that they are."""
        return 10 * self.die(6, wanted or tr("tens of the d66")) + self.die(6, wanted or tr("units of the d66"))

    def tens(self) -> int:
        """The tens die of a d100 that is rolled apart. It is recorded as the d10 that it is, with 10 for 00."""
        return self.die(10, tr("tens die"))

    def sum_only(self, dice: Sequence[Die]) -> int | None:
        """What these dice came to, if that is all that is known of them."""
        self._sum = self.known_sum(dice)
        if self._sum is not None:
            self._dice += dice
        return self._sum

    def rolled(self) -> DiceRolled:
        self.finish()
        return DiceRolled(
            self.who.id,
            side=self.side,
            source=self.source,
            address=self.address,
            dice=tuple(self._dice),
            faces=tuple(self._faces),
            sum=self._sum,
        )


class Deal:
    """Cards drawn one by one from a deck, none going back until the deal is over."""

    def __init__(self, draw: Draw, deck: Deck, out: tuple[str, ...] = ()) -> None:
        draw.expect(CardsDrawn)
        self._draw, self._deck, self._out = draw, deck, out
        self._left = deck.without(out)
        self._cards: list[str] = []

    def card(self, wanted: str) -> str:
        card = self._draw.next_card(self._left, wanted)
        if (card in self._cards or card in self._out) and card != rank(card):
            raise Refusal(tr("The deck has only one {card}. Check the suits, or leave them out.", card=card))
        if not take(card, self._left):
            held = sum(rank(other) == rank(card) for other in self._deck.cards)
            if not held:
                raise Refusal(tr("The deck as it stands holds no {rank}.", rank=rank(card)))
            raise Refusal(
                trn(
                    "The deck as it stands holds only {count} {rank}.",
                    "The deck as it stands holds only {count} {rank}.",
                    held,
                    rank=rank(card),
                )
            )
        self._cards.append(card)
        return card

    def drawn(self) -> CardsDrawn:
        draw = self._draw
        draw.finish()
        return CardsDrawn(
            draw.who.id,
            side=draw.side,
            source=draw.source,
            address=draw.address,
            deck=self._deck,
            cards=tuple(self._cards),
            out=self._out,
        )
