"""Picking named cards from a deck on record. Each is picked from those left, so there is no order to leak."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from rollbook.domain.chance.draw import Draw
from rollbook.domain.chance.faces import CardsPicked
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import Value


class Stock(Value):
    """What one draw can reach."""

    name: str
    cards: tuple[str, ...]
    """The whole deck, in the order that it was put on record."""
    left: tuple[str, ...]
    discarded: tuple[str, ...]


def places_of(some: Iterable[str], deck: Sequence[str]) -> list[int]:
    """Where these cards come in the deck's list. Of cards alike, the first are taken."""
    wanted, places = Counter(some), []
    for place, card in enumerate(deck):
        if wanted[card] > 0:
            wanted[card] -= 1
            places.append(place)
    return places


def _mask(places: Iterable[int]) -> str:
    return f"{sum(1 << place for place in places):x}"


def pick_cards(draw: Draw, stock: Stock, count: int, elsewhere: Callable[[str], Refusal]) -> CardsPicked:
    """The discards come in only once nothing is left. `elsewhere` refuses a given card that is not to be had."""
    draw.expect(CardsPicked)
    first = places_of(stock.left, stock.cards)
    then = places_of(stock.discarded, stock.cards) if count > len(first) else []
    left = [stock.cards[place] for place in first]
    cards: list[str] = []
    for number in range(1, count + 1):
        left = left or [stock.cards[place] for place in then]
        wanted = tr("card {number}", number=number) if count > 1 else tr("card")
        card = draw.next_named(left, stock.cards, wanted)
        if card not in left:
            if card in cards:
                raise Refusal(tr("There is no other {card} to draw. Type each card once.", card=card))
            raise elsewhere(card)
        left.remove(card)
        cards.append(card)
    draw.finish()
    return CardsPicked(
        draw.who.id,
        side=draw.side,
        source=draw.source,
        address=draw.address,
        deck=stock.name,
        cards=tuple(cards),
        left=_mask(first),
        refill=_mask(then) if then else "",
    )
