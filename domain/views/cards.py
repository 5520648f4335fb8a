"""A card as it is read out."""

from rollbook.domain.chance.decks import as_poker
from rollbook.domain.chance.faces import JOKER
from rollbook.domain.kernel.messages import tr
from rollbook.domain.kernel.text import worded

SUIT_SIGNS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣"}


def card_word(card: str) -> str:
    """The Joker is the only card of a poker deck whose name is a word."""
    if card == JOKER:
        return tr("joker")
    return worded(card, card[:-1] + SUIT_SIGNS[card[-1]]) if as_poker(card) == card else card
