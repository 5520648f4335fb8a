"""Dice, cards, and the events that record what they showed."""

from functools import cache, lru_cache
from typing import Final, Literal

from rollbook.domain.kernel.event import Detail, Personal
from rollbook.domain.kernel.value import Value

FATE: Final = "F"
Die = int | Literal["F"]
"""A number of sides, or a Fate die."""
Source = Literal["generated", "entered", "joint", "imported"]
SeedName = Literal["table", "screen"]

JOKER = "joker"
SUITS = "shdc"
NUMBER_RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10")
FACE_RANKS = ("J", "Q", "K")


@lru_cache(maxsize=256)
def faces_of(die: Die) -> range:
    return range(-1, 2) if die == FATE else range(1, die + 1)


@lru_cache(maxsize=256)
def rank(card: str) -> str:
    """A card is its rank, then its suit if known: `7h`, `7`, `J`, `joker`."""
    return card.rstrip(SUITS)


class Deck(Value, cache_hash=True):
    """Ace to 10 in four suits, with whatever face cards and Jokers are in."""

    jokers: int
    faces: tuple[str, ...] = ()

    @property
    def cards(self) -> tuple[str, ...]:
        return _in_order(self)

    def without(self, out: tuple[str, ...]) -> list[str]:
        left = list(_in_order(self))
        for card in out:
            take(card, left)
        return left


@cache
def _in_order(deck: Deck) -> tuple[str, ...]:
    numbers = [number + suit for number in NUMBER_RANKS for suit in SUITS]
    return (*numbers, *deck.faces, *[JOKER] * deck.jokers)


def take(card: str, left: list[str]) -> bool:
    """Take a card out of those left, or say that it is not there. Suits are the caller's concern."""
    try:
        left.remove(card)
    except ValueError:
        ranks = list(map(rank, left))
        if rank(card) not in ranks:
            return False
        del left[ranks.index(rank(card))]
    return True


class Address(Value):
    """Where in a seed's stream an entry's faces were read."""

    seed: SeedName
    lane: int
    counter: int


class Drawn(Personal, kw_only=True):
    side: int
    source: Source
    address: Address | None = None

    @property
    def kinds(self) -> set[Die | str]:
        raise NotImplementedError


class DiceRolled(Drawn, kw_only=True):
    topic = "dice.rolled/1"
    dice: tuple[Die, ...]
    faces: tuple[int, ...] = ()
    sum: int | None = None
    """Given in place of `faces` when the GM entered only what the dice came to."""

    @property
    def kinds(self) -> set[Die | str]:
        return set(self.dice)


class CardsDrawn(Drawn, kw_only=True):
    topic = "cards.drawn/1"
    deck: Deck
    cards: tuple[str, ...]
    out: tuple[str, ...] = ()
    """Cards of `deck` that already lay on the table."""

    @property
    def kinds(self) -> set[Die | str]:
        return {"card"}


class CardsPicked(Drawn, kw_only=True):
    """Cards from a deck on record, into a hand. The GM's are turned up and discarded."""

    topic = "cards.picked/1"
    since = 2
    deck: str
    cards: tuple[str, ...]
    left: str
    """The cards to pick from, in hexadecimal: bit 0 is the first in the deck's list."""
    refill: str = ""
    """Likewise the discards, if the draw ran out and went on with them."""
    for_turns: bool = False
    """Whether they were dealt for initiative."""

    @property
    def kinds(self) -> set[Die | str]:
        return {"card"}

    def noticed(self) -> tuple[Detail, ...]:
        return (Detail("cards", ", ".join(self.cards)),)
