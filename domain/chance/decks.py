"""The standard decks, and how cards' names are compared. A card is its name, whatever the deck."""

from functools import cache

from rollbook.domain.chance.faces import FACE_RANKS, JOKER, NUMBER_RANKS, SUITS
from rollbook.domain.kernel.spelling import fold

STANDARD_DECKS = ("poker", "poker54", "spanish", "tarot")
SPANISH_SUITS = ("oros", "copas", "espadas", "bastos")
SPANISH_RANKS = {1: "As", **{number: str(number) for number in range(2, 8)}, 10: "Sota", 11: "Caballo", 12: "Rey"}

RANK_WORDS = {"A": ("ace", "as"), "J": ("jack", "jota"), "Q": ("queen", "reina"), "K": ("king", "rey")}
SUIT_WORDS = {
    "s": ("spades", "picas", "pica"),
    "h": ("hearts", "corazones", "corazon"),
    "d": ("diamonds", "diamantes", "diamante"),
    "c": ("clubs", "treboles", "trebol"),
}
"""The poker deck's words in English and Spanish, folded."""

_POKER = tuple(rank + suit for rank in (*NUMBER_RANKS, *FACE_RANKS) for suit in SUITS)
_TAROT_SUITS = ("Wands", "Cups", "Swords", "Pentacles")
_TAROT_RANKS = ("Ace", *NUMBER_RANKS[1:], "Page", "Knight", "Queen", "King")
_TRUMPS = (
    *("Fool", "Magician", "High Priestess", "Empress", "Emperor", "Hierophant", "Lovers", "Chariot", "Strength"),
    *("Hermit", "Wheel of Fortune", "Justice", "Hanged Man", "Death", "Temperance", "Devil", "Tower", "Star"),
    *("Moon", "Sun", "Judgement", "World"),
)
_UNSEEN = str.maketrans("−–‑♤♡♢♧", "---♠♥♦♣", "_\ufe0e\ufe0f")
_SUIT_SIGNS = str.maketrans("♠♥♦♣", SUITS)


def standard_deck(name: str) -> tuple[str, ...] | None:
    match name:
        case "poker":
            return _POKER
        case "poker54":
            return (*_POKER, JOKER, JOKER)
        case "spanish":
            return tuple(f"{rank} de {suit}" for suit in SPANISH_SUITS for rank in SPANISH_RANKS.values())
        case "tarot":
            return (*_TRUMPS, *(f"{rank} of {suit}" for suit in _TAROT_SUITS for rank in _TAROT_RANKS))
    return None


def card_key(name: str) -> str:
    """The form in which cards are compared: no case, accents, spaces or underscores."""
    return "".join(fold(name).translate(_UNSEEN).split())


@cache
def _poker_cards() -> dict[str, str]:
    return {card.lower(): card for card in (*_POKER, JOKER)}


def as_poker(name: str) -> str | None:
    """The poker card that a name spells, as `K♠` spells `Ks`."""
    return _poker_cards().get(card_key(name).translate(_SUIT_SIGNS))


def poker_order(card: str) -> int:
    """Higher goes first: Jokers, then Ace down to 2, and within a rank spades, hearts, diamonds, clubs."""
    if card == JOKER:
        return len(_POKER)
    rank = (*NUMBER_RANKS[1:], *FACE_RANKS, "A").index(card[:-1])
    return rank * len(SUITS) + SUITS[::-1].index(card[-1])
