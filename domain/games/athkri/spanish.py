"""The Spanish for what can be typed, with or without its accents and articles."""

from collections.abc import Iterator, Sequence

from rollbook.domain.chance.decks import RANK_WORDS, SUIT_WORDS
from rollbook.domain.chance.faces import JOKER, NUMBER_RANKS
from rollbook.domain.kernel.messages import translatable
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.protocol.own_words import OwnWords, Synonyms

_CHIPS = "fichas ficha fichas-de-póker ficha-de-póker"
_JOKERS = "comodín comodines"

KEYS = Synonyms({"keep": "quedarse guardar carta"})
ON_A_SIDE = Synonyms({"keep=high": "ventaja", "keep=low": "desventaja"})
KEEPS = Synonyms(
    {
        "high": "alta alto más-alta más-alto valor-más-alto ventaja",
        "low": "baja bajo más-baja más-bajo valor-más-bajo desventaja",
    }
)
USES = Synonyms(
    {"face": "figura figuras carta-de-figura", "succeed": "éxito éxito-automático", "fail": "fallo fallo-automático"}
)
OWN_WORDS = OwnWords(
    sheet=Synonyms({"luck": "suerte", "chips": _CHIPS, "joker": f"{_JOKERS} jokers"}),
    not_on_a_sheet={
        "chips": translatable("{word} does not go on a sheet. Chips are dealt by luck=N, and given with: grant WHO N."),
        "joker": translatable("{word} does not go on a sheet. A Joker is won by drawing it on a check."),
    },
    translated=Synonyms({"luck": "zortea fortuna"}),
    rules=Synonyms({"chips": _CHIPS, "critical": "crítico críticos"}),
    rule_values=Synonyms(
        {"on": "sí", "off": "no", "deck-max": "máximo valor-máximo valor-máximo-del-mazo", "ten-or-more": "diez-o-más"}
    ),
    things=Synonyms(
        {
            "chips": _CHIPS,
            "joker": f"{_JOKERS} jókers",
            "damage": "daño",
            "deck size": "mazo baraja",
            "deck faces": "figuras figura",
        }
    ),
    faces=("As", "Jack", "Reina", "Rey", "Jóker", "Comodín", "Picas", "Corazones", "Diamantes", "Tréboles"),
)

_RANKS = {word: rank.lower() for rank, words in RANK_WORDS.items() for word in (rank.lower(), *words)}
_RANKS |= {number: number for number in ("1", *NUMBER_RANKS[1:])}
_SUITS = {word: suit for suit, words in SUIT_WORDS.items() for word in words}
_JOKER_WORDS = ("comodines", "jokers", "komodina", "jolly")
"""The last two are how it is shown in Basque and Italian."""
_ARTICLES = ("el", "la", "un", "una")


def cards_in(words: Sequence[str]) -> Iterator[str]:
    """`la reina` and `7 de picas` become `q` and `7s`, which every rules version reads. The rest stays as typed."""
    rest = [part for word in words for part in _parts(word)]
    while rest:
        word = rest.pop(0)
        key, following = fold(word), [fold(each) for each in rest[:2]]
        if key in _ARTICLES and following:
            continue
        if key in _JOKER_WORDS:
            yield JOKER
        elif key not in _RANKS:
            yield word
        else:
            at = 1 if following[:1] in (["de"], ["of"]) else 0
            suit = _SUITS.get(following[at], "") if at < len(following) else ""
            del rest[: at + 1 if suit else 0]
            yield _RANKS[key] + suit


def _parts(word: str) -> list[str]:
    parts = word.replace("_", "-").split("-")
    return parts if all(parts) and fold(parts[-1]) in _SUITS else [word]
