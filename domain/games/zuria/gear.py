"""Reading `equip`, and the weapon that an attack names."""

import re
from collections.abc import Sequence
from typing import cast

from rollbook.domain.games.zuria import basque
from rollbook.domain.games.zuria.commands import EquipArmour, EquipWeapon, Piece
from rollbook.domain.games.zuria.lists import HARDNESSES, KINDS, KNOWN_WEAPONS, SIZES, Weapon, weapons_by_name
from rollbook.domain.games.zuria.rules.equipment import (
    PIECES,
    UNRATED,
    WEAPON_KINDS,
    described_weapon,
    is_weapon_name,
    rated_weapon,
)
from rollbook.domain.games.zuria.state import ZuriaState
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.numbers import WHOLE, whole
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold, keyword, match, suggestion
from rollbook.domain.kernel.value import replace
from rollbook.domain.language.respelling import respell_next, term_at
from rollbook.domain.syntax.line import Word
from rollbook.domain.syntax.reader import MODIFIER, Reader
from rollbook.domain.table.commands import Command
from rollbook.domain.table.state import Character

_EQUIPMENT = ("weapon", "armour", "armor")


def named_weapon(reader: Reader[ZuriaState], character: Character, word: str) -> str | int:
    if WHOLE.fullmatch(word):
        return whole(word, "weapon")
    held = [weapon.name for weapon in reader.table.game.sheet(character.id).weapons]
    names = {name: fold(name) for name in (*KNOWN_WEAPONS, *held)}
    in_basque = dict(zip(basque.WEAPONS.offered(), basque.WEAPONS, strict=True))
    if key := match(word, names) or basque.WEAPONS.english(word) or match(word, in_basque):
        return key
    if word:
        problem = tr("{name} has no weapon called {word}.", name=character.name, word=short(word))
    else:
        problem = tr("{name} has no weapon called that.", name=character.name)
    raise Refusal(f"{problem} {suggestion(word, [*names, *in_basque])}")


def read_equip(reader: Reader[ZuriaState]) -> Command:
    who = reader.several(lambda word: word in _EQUIPMENT or term_at(reader.words, basque.EQUIPMENT))
    respell_next(reader, basque.EQUIPMENT)
    if keyword(reader.take(tr("weapon or armour")), _EQUIPMENT, tr("equipment")) == "weapon":
        name = _weapon_name(reader)
        _respell_columns(reader)
        weapon = _new_weapon(reader, name, reader.table.game.sheet(who[0]).weapons)
        if MODIFIER.fullmatch(reader.peek()):
            weapon = replace(weapon, modifier=reader.number(tr("the modifier")))
        if reader.peek() in WEAPON_KINDS and not weapon.kind:
            weapon = replace(weapon, kind=fold(reader.take("")))
        return EquipWeapon(who, weapon)
    respell_next(reader, basque.PIECES)
    piece = cast(Piece, keyword(reader.take(tr("the kind of armour")), PIECES, tr("a kind of armour")))
    return EquipArmour(who, piece, reader.number(tr("the armour's value")) if piece == "full" else None)


def _weapon_name(reader: Reader[ZuriaState]) -> str:
    """The text's own weapons need no quotes, unless the columns follow: `txikia` could then be the size."""
    found = term_at(reader.words, basque.WEAPONS)
    length = found[1] if found and len(reader.words) - found[1] < 2 else 1
    return " ".join(reader.take(tr("the weapon's name")) for _ in range(length))


def _respell_columns(reader: Reader[ZuriaState]) -> None:
    """The text lists them as `ertaina, gogorra eta kamutsa`."""
    rest = [replace(word, text=word.text.rstrip(",")) for word in reader.words if fold(word.text) != "eta"]
    reader.words = []
    while rest:
        meant, length = term_at(rest, basque.COLUMNS) or ("", 1)
        reader.words.append(Word(meant) if meant else rest[0])
        del rest[:length]


def _new_weapon(reader: Reader[ZuriaState], name: str, held: Sequence[Weapon]) -> Weapon:
    if not is_weapon_name(name):
        reader.misuse(tr("A weapon needs a name before its damage"))
    weapons = weapons_by_name(held)
    known = weapons.get(fold(name)) or weapons.get(basque.WEAPONS.english(name) or "")
    if re.fullmatch("[0-9]+", reader.peek()):
        damage = reader.number(tr("the weapon's damage"))
        kind = fold(reader.take("")) if reader.peek() in WEAPON_KINDS else ""
        return rated_weapon(name, damage, kind, known)
    if known and (not reader or MODIFIER.fullmatch(reader.peek())):
        return known
    if reader.words and WHOLE.fullmatch(reader.words[-1].text) and len(reader.words) < 3:
        raise Refusal(tr('A weapon is a name, quoted if it has spaces, then its damage with no sign: "long sword" 3'))
    if not reader or UNRATED & {fold(word.text) for word in reader.words}:
        raise Refusal(
            tr("That weapon needs a number for its damage, as in: equip WHO weapon {weapon} 3", weapon=short(name))
        )
    size = keyword(reader.take(tr("a size")), SIZES, tr("a size"))
    hardness = keyword(reader.take(tr("a hardness")), HARDNESSES, tr("a hardness"))
    kind = keyword(reader.take(tr("a kind")), KINDS, tr("a kind of weapon"))
    return described_weapon(name, size, hardness, kind)
