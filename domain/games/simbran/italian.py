"""The Italian for what can be typed, with or without its accents and articles, in either gender or number."""

from collections.abc import Iterator, Mapping

from rollbook.domain.games.simbran.lists import GENERAL, TALENT
from rollbook.domain.kernel.messages import translatable
from rollbook.domain.protocol.own_words import OwnWords, Synonyms


def _forms(word: str) -> Iterator[str]:
    """posseduta, posseduto, possedute and posseduti."""
    if word[-1] in "aeio":
        yield from (word[:-1] + ending for ending in "aeio")


def _italian(words: Mapping[str, str]) -> Synonyms:
    return Synonyms(words, _forms)


_KINDS = {"physical": "fisica", "mental": "mentale"}
_OWNING = {"owned": "posseduta", "unowned": "non-posseduta"}
_FUMBLES = _OWNING | {
    f"{kind}-{owning}": f"{first}-{second}" for kind, first in _KINDS.items() for owning, second in _OWNING.items()
}
_RANGES = {"opens": "aperto tiro-aperto", "fumbles": "fallimento"}
_IMPROVING = "migliorarsi tiro-migliorarsi"

VALUES = _italian({TALENT: "talento"})
CHARACTERISTICS = _italian(_KINDS)
ON_A_SIDE = _italian({"unowned": "non-posseduta non-in-possesso"})
TABLES = _italian(
    {
        GENERAL: "generale abilità-generali t-8-abilità-generali",
        **{meant: f"{words} fallimento-{words}" for meant, words in _FUMBLES.items()},
    }
)
_STATE_THE_EFFECT = translatable(
    "The chapter does not say what {word} does, so give its effect: opens=95:{word} or fumbles=3:{word}."
)
OWN_WORDS = OwnWords(
    sheet=Synonyms({**_RANGES, "blessed": "benedetto benedetta blessed", "lucky": "fortunato fortunata lucky"}),
    not_on_a_sheet={"blessed": _STATE_THE_EFFECT, "lucky": _STATE_THE_EFFECT},
    translated=Synonyms({"opens": "irekia abierta", "fumbles": "hanka-sartzea pifia"}),
    rules=_italian({"improve-at": _IMPROVING}),
    rule_values=Synonyms({"off": "no"}),
    things=_italian({**_RANGES, "improvements": _IMPROVING, "damage": "danno"}),
)
