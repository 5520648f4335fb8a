"""A card as it is read out."""

from rollbook.domain.chance.faces import JOKER
from rollbook.domain.messages import tr


def card_word(card: str) -> str:
    """The Joker is the only card of a poker deck whose name is a word."""
    return tr("joker") if card == JOKER else card
