"""The labels stored in facts. They read as English, but are identifiers, and must never change."""

import re
from typing import Final

from rollbook.domain.kernel.patterns import lazy_pattern

DICE: Final = "dice"
INITIATIVE: Final = "initiative"
ATTACK: Final = "attack"
RANGED_ATTACK: Final = "ranged attack"

# The kinds of term that only this game has.
HELP: Final = "help"
HINDRANCE: Final = "hindrance"
LANGUAGE: Final = "language"
LANGUAGE_LIMIT: Final = "language limit"
WOUND: Final = "wound"
WEAPON: Final = "weapon"
MARGIN: Final = "margin"
BLOW: Final = "blow"
ARMOUR: Final = "armour"
COVERED: Final = "covered"
GUARD: Final = "guard"

LEVELS: Final = ("scratch", "wound", "serious wound", "incapacitated", "dying")
"""The label of each wound level's term."""

_ATTACK_LABEL = lazy_pattern(rf"({ATTACK}|{RANGED_ATTACK})(?: \((.+)\))?", re.DOTALL)


def attack_label(weapon: str, *, ranged: bool) -> str:
    kind = RANGED_ATTACK if ranged else ATTACK
    return f"{kind} ({weapon})" if weapon else kind


def attack_parts(label: str) -> tuple[str, bool] | None:
    """The weapon that an attack's label names, if any, and whether it was ranged."""
    found = _ATTACK_LABEL.fullmatch(label)
    return (found[2] or "", found[1] == RANGED_ATTACK) if found else None
