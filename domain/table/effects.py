"""What conditions do to their bearers: the words for each effect, and looking one up."""

import re
from functools import lru_cache
from typing import Literal, cast, get_args

from rollbook.domain.chance.tally import Term
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.patterns import lazy_pattern
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, keyword
from rollbook.domain.kernel.value import Value
from rollbook.domain.table.names import tidy_name
from rollbook.domain.table.state import AnyTable, Character, Effect
from rollbook.domain.table.versions import ACTIONS_SINCE

_EFFECT = lazy_pattern(r"([^=]+?)([+-]?)=(.*)", re.DOTALL)
ROLLS = ("attack", "save", "check", "damage")
ATTACKED = ("attacked", "attacked-near", "attacked-far")
DEFENCES = ("resist", "immune", "vulnerable")
TRIGGERS = ("each-turn", "ends")
SWITCHES = ("hold", "healing", "turn")
"""What a condition can turn off."""
UNCONSCIOUS = "unconscious"


Share = Literal["none", "half", "all", "double"]
"""How much of some damage is dealt."""


class Fights(Value):
    """How a game's fights go, as its file gives them."""

    defence: str = ""
    """The stat that an attack is rolled against."""
    hold: str = ""
    """The stat that a holder saves with when they are hurt."""
    death_saves: bool = False
    conditions: dict[str, tuple[str, ...]] = {}
    """Each one's usual effects, by folded name."""
    actions: dict[str, str] = {}
    """Those that everyone has."""
    on_hit: dict[str, Share] = {}
    on_save: dict[str, Share] = {}
    """By grade: the share of an attack's damage, and of damage that a save halves."""

    def on(self, table: AnyTable) -> "Fights":
        return self if table.rules_version >= ACTIONS_SINCE else NO_FIGHTS

    def is_dying(self, table: AnyTable, character: Character) -> bool:
        return self.death_saves and character.down and character.is_player and table.rules.get("death") != "off"

    def effects_on(self, table: AnyTable, character: Character) -> tuple[Effect, ...]:
        """Whoever is dying is unconscious too."""
        if not self.is_dying(table, character):
            return character.effects
        return character.effects + effects_in(UNCONSCIOUS, self.conditions.get(UNCONSCIOUS, ()))


NO_FIGHTS = Fights()


def is_effect(word: str) -> bool:
    return _EFFECT.fullmatch(word) is not None


@lru_cache(maxsize=256)
def effects_in(source: str, words: tuple[str, ...]) -> tuple[Effect, ...]:
    found = []
    for word in words:
        if not (parts := _EFFECT.fullmatch(word)):
            raise Refusal(tr("{word} is not an effect. Type one as ac+=2 or attack=dis.", word=short(word)))
        found.append(Effect(source, fold(parts[1].strip()), parts[2], parts[3].strip()))
    return tuple(found)


def turned_off(character: Character, switch: str) -> str | None:
    """The condition that stops them from holding, healing or taking a turn."""
    return next((each.source for each in character.effects if each.key == switch and not each.sign), None)


def is_added_to_a_stat(effect: Effect) -> bool:
    return bool(effect.sign) and effect.key not in (*ROLLS, *DEFENCES)


def boosts(character: Character, stat: str) -> list[Term]:
    return [
        Term("modifier", int(each.sign + each.value), each.source)
        for each in character.effects
        if each.key == stat and is_added_to_a_stat(each)
    ]


def items_in(text: str) -> tuple[str, ...]:
    """Of a list such as `fire,cold`."""
    return tuple(filter(None, map(tidy_name, text.split(","))))


def shares_in(text: str) -> dict[str, Share]:
    """By grade, as in `critical=none fumble=double`."""
    pairs = [fold(word).partition("=") for word in text.split()]
    return {grade: cast(Share, keyword(share, get_args(Share), tr("a share of damage"))) for grade, _, share in pairs}
