"""The Basque for what can be typed. A word may come with its article, in the plural, or bare."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from rollbook.domain.games.zuria.lists import ATTRIBUTES, DIFFICULTIES, STATS, USUAL_TRACK, ladder
from rollbook.domain.games.zuria.state import ZuriaState
from rollbook.domain.kernel.messages import short, tr, translatable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.protocol.own_words import OwnWords, SheetWord, Synonyms

_ENDING_IN_A = ("arma", "marka", "bizitza", "laguntza", "hizkuntza", "traba")
"""Their `a` is no article, so `arm` and `mark` are not forms of them."""


def _forms(word: str) -> Iterator[str]:
    """gogorra, gogorrak and gogor."""
    if word.endswith(("a", "ak")):
        stem = word.removesuffix("k")[:-1]
        yield from (f"{stem}a", f"{stem}ak")
        if f"{stem}a" not in _ENDING_IN_A:
            yield stem.removesuffix("r") if stem.endswith("rr") else stem


def _basque(words: Mapping[str, str]) -> Synonyms:
    return Synonyms(words, _forms)


_HELP = "laguntza laguntza-puntuak laguntza-eskatzeko-puntuak"
_LANGUAGE = "hizkuntza hizkuntza-puntuak hizkuntzari-lotutako-puntuak"
_TRAITS = "ezaugarriak bereizgarriak"
_TRACK = "bizitza markagailua bizitzaren-markagailua"
_ARMOUR = "babesa gorputzerako-babesa"
_ATTRIBUTES = {meant: word for word, meant in STATS.items() if word not in ATTRIBUTES}
_LEVELS = ("urratuak", "zauriak", "zauri-larriak", "ezindua ezindua-izatea", "hilzorian hilzorian-izatea")
_LEVELS_IN_ENGLISH = ("scratches", "wounds", "serious", "serious-wounds", "incapacitated", "dying")

KEYS = _basque(
    {
        "help": _HELP,
        "hinder": "oztopoa traba",
        "language": _LANGUAGE,
        "weapon": "arma",
        "unaware": "ustekabean konturatu-gabe lo",
    }
)
_DEFENCES = {"guard": "babestu babesa", "covered": "estalita"}
ON_A_SIDE = _basque({"vs": "versus kontra", "ranged": "urrutitik", **_DEFENCES})
DEFENCES = _basque({"direct": "zuzenean zuzena", **_DEFENCES})
RUNGS = _basque({ladder(rung): word for word, rung in DIFFICULTIES.items() if word != ladder(rung)})
QUESTIONS = _basque(
    {
        "register": "erregistroa",
        "intent": "asmoa asmo-komunikatiboa",
        "sequence": "sekuentzia",
        "function": "funtzioa funtziorik-nagusiena",
        "stance": "subjektibotasuna objektibotasuna",
    }
)
ANSWERS = _basque({"yes": "bai zuzena", "no": "ez okerra"})

WEAPONS = _basque(
    {
        "fist": "ukabilkada ukabila",
        "branch": "adarra zuhaitz-adarra zuhaitz-baten-adarra",
        "stone": "harria jotzeko-harria jotzeko-harri-txikia",
        "thrown-stone": "jaurtitzeko-harria jaurtitzeko-harri-txikia",
        "knife": "aiztoa",
        "spray-bomb": "lehergaia lehergai-txikia",
    }
)
COLUMNS = _basque(
    {
        "small": "txikia",
        "medium": "ertaina",
        "large": "handia",
        "soft": "hauskaitza",
        "hard": "gogorra",
        "very-hard": "oso-gogorra",
        "blunt": "kamutsa",
        "sharp": "zorrotza",
        "thrown": "jaurtigarria",
        "explosive": "lehergarria",
        "firearm": "su-arma",
    }
)
_PIECES = {
    "partial": "unean-unekoa unean-uneko-babesa kaskoa ezkutua besokoa belaunetakoak",
    "torso": "gorputz-enborrerakoa gorputz-enborrerako-babesa gorputz-enborra "
    "gorputz-goialdekoa gorputz-goialdeko-babesa",
    "full": "erabatekoa erabateko-babesa",
}
PIECES = _basque({**_PIECES, "none": "bat-ere-ez ez"})
EQUIPMENT = _basque(
    {"weapon": "arma", "armour": _ARMOUR, **{f"armour {piece}": words for piece, words in _PIECES.items()}}
)

_BOXES = {f"track:{level}": words for level, words in enumerate(_LEVELS)}


def _gather(
    state: ZuriaState, who: int | None, words: Sequence[SheetWord], warn: Callable[[str], None]
) -> list[tuple[str, str]]:
    """The text gives a track level by level, as in `urratuak: 3` [5.2]. The levels not named stay as they are."""
    levels = [word for word in words if word.english in _BOXES]
    if not levels:
        return [word.pair for word in words]
    track = dict(zip(_BOXES, map(str, USUAL_TRACK if who is None else state.sheet(who).track), strict=True))
    for at, level in enumerate(levels):
        if any(level.english == other.english for other in levels[:at]):
            raise Refusal(tr("{stat} is given twice.", stat=short(level.word)))
        if not (level.text.isascii() and level.text.isdigit() and len(level.text) < 3):
            raise Refusal(tr("{word} is a number of boxes under 100, as in {word}=3.", word=short(level.word)))
        track[level.pair[0]] = level.text
    if who is not None:
        warn(tr("{word} is how many boxes the track has. To mark some: damage WHO N", word=short(levels[0].word)))
    whole = ("track", "/".join(track.values()))
    return [whole if word is levels[0] else word.pair for word in words if word not in levels[1:]]


OWN_WORDS = OwnWords(
    sheet=_basque(
        {
            **_ATTRIBUTES,
            "traits": _TRAITS,
            "track": _TRACK,
            "marks": "markak",
            **_BOXES,
            "help": _HELP,
            "language": _LANGUAGE,
            "weapon": "arma",
            "armour": _ARMOUR,
            "damage": " ".join(["kaltea", *_LEVELS_IN_ENGLISH]),
        }
    ),
    gather=_gather,
    not_on_a_sheet={
        "help": translatable("{word} does not go on a sheet. To give help points: grant WHO N."),
        "language": translatable("{word} does not go on a sheet. To record answers: language WHO 4/5."),
        "weapon": translatable("{word} does not go on a sheet. To take up a weapon: equip WHO weapon NAME."),
        "armour": translatable("{word} does not go on a sheet. To put on armour: equip WHO armour torso."),
        "damage": translatable("{word} does not go on a sheet. To mark damage: damage WHO N."),
    },
    translated=Synonyms(
        {
            "strength": "fuerza forza",
            "agility": "agilidad agilità",
            "skill": "destreza destrezza",
            "resistance": "resistencia resistenza",
            "perception": "percepción percezione",
            "intelligence": "inteligencia intelligenza",
            "charisma": "carisma",
        }
    ),
    rules=_basque({"help": _HELP, "penalties": "kalte-ordaina zigorra", "counterblow": "kontraerasoa"}),
    rule_values=_basque({"on": "bai", "off": "ez", "worst": "txarrena larriena", "sum": "batuketa"}),
    things=_basque(
        {
            "help": _HELP,
            "language": _LANGUAGE,
            "traits": _TRAITS,
            "weapons": "armak",
            "armour": _ARMOUR,
            "damage": "kaltea",
            "track": _TRACK,
            "marks": " ".join(["markak", *_LEVELS, *_LEVELS_IN_ENGLISH]),
            "condition": "egoera",
            "penalty": "kalte-ordaina zigorra",
            "order": "ekimena",
            "turn": "txanda",
            "scene": "eszena",
        }
    ),
)
