"""The game's fixed lists: attributes, the ladder, the wound levels and weapons."""

from collections.abc import Sequence

from rollbook.domain.kernel.spelling import fold
from rollbook.domain.kernel.value import Value

_ATTRIBUTES = {
    "strength": "indarra",
    "agility": "bizkortasuna",
    "skill": "trebetasuna",
    "resistance": "erresistentzia",
    "perception": "pertzepzioa",
    "intelligence": "adimena",
    "charisma": "karisma",
}
ATTRIBUTES = tuple(_ATTRIBUTES)
STATS = {spelling: english for english, basque in _ATTRIBUTES.items() for spelling in (english, basque)}

_LADDER = {
    8: ("legendary", "legendarioa"),
    7: ("epic", "epikoa"),
    6: ("tremendous", "itzela"),
    5: ("excellent", "bikaina"),
    4: ("terrific", "sekulakoa"),
    3: ("high", "altua"),
    2: ("good", "ona"),
    1: ("ordinary", "arrunta"),
    0: ("mediocre", "kaskarra"),
    -1: ("bad", "txarra"),
    -2: ("wretched", "eskasa"),
}
DIFFICULTIES = {word: rung for rung, words in _LADDER.items() for word in words}


def ladder(total: int) -> str:
    return _LADDER[max(min(_LADDER), min(max(_LADDER), total))][0]


PENALTIES = (0, -1, -2, -4, 0)
CONDITIONS = ("scratched", "wounded", "serious", "incapacitated", "dying")
USUAL_TRACK = (3, 3, 1, 1, 1)


class Weapon(Value):
    name: str
    damage: int
    modifier: int = 0
    kind: str = ""

    @property
    def ranged(self) -> bool:
        return self.kind in ("thrown", "firearm")


# The text's own table is missing. These values fit its six examples.
SIZES = {"small": 0, "medium": 0}
HARDNESSES = {"soft": 0, "hard": 1, "very-hard": 1}
KINDS = {"blunt": 0, "sharp": 1, "thrown": 1, "explosive": 3}

KNOWN_WEAPONS = {
    weapon.name: weapon
    for weapon in (
        Weapon("fist", 0),
        Weapon("branch", 1),
        Weapon("stone", 1),
        Weapon("thrown-stone", 2, kind="thrown"),
        Weapon("knife", 2),
        Weapon("spray-bomb", 3, kind="explosive"),
    )
}


def weapons_by_name(held: Sequence[Weapon]) -> dict[str, Weapon]:
    """What a character can fight with. Their own weapon comes before the game's of the same name."""
    return KNOWN_WEAPONS | {fold(weapon.name): weapon for weapon in held}
