"""Where each card of a deck is, and the facts that move it. A card is left, discarded or in one hand."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal

from rollbook.domain.chance.decks import card_key
from rollbook.domain.chance.faces import JOKER, CardsPicked
from rollbook.domain.chance.picking import Stock
from rollbook.domain.kernel.event import Event, Personal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.table.state import GM, AnyTable, Character, FeatureState

Cards = tuple[str, ...]


class Pile(Value):
    name: str
    cards: Cards
    """The whole deck, in the order that it was put on record. Some may be alike."""
    left: Cards
    discarded: Cards = ()
    hands: Mapping[int, Cards] = {}
    dealt: tuple[tuple[int, str], ...] = ()
    """The cards in hands that were dealt for initiative, each with its holder."""
    joker_dealt: bool = False
    """Whether a Joker was dealt for initiative, and has not been shuffled back since."""

    @property
    def stock(self) -> Stock:
        return Stock(self.name, self.cards, self.left, self.discarded)

    def hand(self, who: int) -> Cards:
        return self.hands.get(who, ())

    def with_hand(self, who: int, cards: Cards) -> "Pile":
        hands = {**self.hands, who: cards}
        return replace(self, hands={holder: hand for holder, hand in hands.items() if hand})


DECKS: FeatureState[Mapping[str, Pile]] = FeatureState("decks", {})
"""By folded name."""


class DeckMade(Event):
    topic = "deck.made/1"
    since = 2
    name: str
    cards: Cards
    discarded: Cards = ()
    """Those that the evening before left on the discards."""


class CardsKept(Personal):
    """A hand from the evening before."""

    topic = "cards.kept/1"
    since = 2
    deck: str
    cards: Cards


class CardsDiscarded(Personal):
    topic = "cards.discarded/1"
    since = 2
    deck: str
    cards: Cards
    for_turns: bool = False
    """They were dealt for an order of turns that is over."""


class CardsGiven(Personal):
    topic = "cards.given/1"
    since = 2
    deck: str
    cards: Cards
    to: int


class DeckShuffled(Event):
    topic = "deck.shuffled/1"
    since = 2
    deck: str
    cause: Literal["asked", "all", "empty", "joker"]
    """Only `all` takes back the hands too."""


def without(cards: Cards, some: Iterable[str]) -> Cards:
    rest = list(cards)
    for card in some:
        if card in rest:
            rest.remove(card)
    return tuple(rest)


def is_joker(card: str) -> bool:
    return card_key(card) == JOKER


def _with(table: AnyTable, pile: Pile) -> AnyTable:
    return DECKS.on(table, {**DECKS.of(table), fold(pile.name): pile})


def _made(table: AnyTable, event: DeckMade) -> AnyTable:
    return _with(table, Pile(event.name, event.cards, without(event.cards, event.discarded), event.discarded))


def _taken(table: AnyTable, event: CardsPicked | CardsKept) -> AnyTable:
    """Cards that nobody draws are turned up, and go straight to the discards."""
    pile, who = DECKS.of(table)[fold(event.deck)], event.who
    pile = replace(pile, left=without(pile.left, event.cards))
    if who == GM:
        return _with(table, replace(pile, discarded=pile.discarded + event.cards))
    if isinstance(event, CardsPicked) and event.for_turns:
        dealt = (*pile.dealt, *((who, card) for card in event.cards))
        pile = replace(pile, dealt=dealt, joker_dealt=pile.joker_dealt or any(map(is_joker, event.cards)))
    return _with(table, pile.with_hand(who, pile.hand(who) + event.cards))


def _moved(table: AnyTable, event: CardsDiscarded | CardsGiven) -> AnyTable:
    pile, who = DECKS.of(table)[fold(event.deck)], event.who
    dealt = list(pile.dealt)
    for card in event.cards:
        if (who, card) in dealt:
            dealt.remove((who, card))
            if isinstance(event, CardsGiven):
                dealt.append((event.to, card))
    pile = replace(pile.with_hand(who, without(pile.hand(who), event.cards)), dealt=tuple(dealt))
    if isinstance(event, CardsGiven):
        return _with(table, pile.with_hand(event.to, pile.hand(event.to) + event.cards))
    return _with(table, replace(pile, discarded=pile.discarded + event.cards))


def _shuffled(table: AnyTable, event: DeckShuffled) -> AnyTable:
    pile = DECKS.of(table)[fold(event.deck)]
    if event.cause == "all":
        return _with(table, Pile(pile.name, pile.cards, pile.cards))
    still_out = any(is_joker(card) for _, card in pile.dealt)
    return _with(table, replace(pile, left=pile.left + pile.discarded, discarded=(), joker_dealt=still_out))


def carry(table: AnyTable, cast: Sequence[Character]) -> list[Event]:
    facts: list[Event] = []
    for pile in DECKS.of(table).values():
        facts.append(DeckMade(pile.name, pile.cards, pile.discarded))
        facts += [CardsKept(each.id, pile.name, pile.hand(each.id)) for each in cast if pile.hand(each.id)]
    return facts


EVOLVE: Mapping[type[Event], Callable[[AnyTable, Any], AnyTable]] = {
    DeckMade: _made,
    CardsPicked: _taken,
    CardsKept: _taken,
    CardsDiscarded: _moved,
    CardsGiven: _moved,
    DeckShuffled: _shuffled,
}
