"""Weapons and armour: what each is worth, and taking them up."""

from typing import get_args

from rollbook.domain.games.zuria.commands import EquipArmour, EquipWeapon, Piece
from rollbook.domain.games.zuria.events import ArmourWorn, WeaponEquipped
from rollbook.domain.games.zuria.lists import HARDNESSES, KINDS, SIZES, Weapon
from rollbook.domain.games.zuria.state import ZuriaTable
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import alternatives, tr
from rollbook.domain.kernel.numbers import WHOLE
from rollbook.domain.kernel.printable import check_printable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.table.validity import check_numbers, check_targets

FIREARM = "firearm"
WEAPON_KINDS = (FIREARM, *KINDS)
UNRATED = frozenset({"large", FIREARM})
"""The table gives these no damage, so the GM must."""
PIECES: tuple[Piece, ...] = get_args(Piece)
FULL_ARMOUR = range(2, 5)


def described_weapon(name: str, size: str, hardness: str, kind: str) -> Weapon:
    """Size, hardness and kind each add to the damage."""
    return Weapon(name, SIZES[size] + HARDNESSES[hardness] + KINDS[kind], kind=kind)


def rated_weapon(name: str, damage: int, kind: str, known: Weapon | None) -> Weapon:
    """A known weapon that is given a new damage keeps its kind, unless that is given too."""
    return Weapon(name, damage, kind=kind or (known.kind if known else ""))


def is_weapon_name(name: str) -> bool:
    """A number would be read as the damage."""
    return bool(name) and not WHOLE.fullmatch(name)


def check_weapon(weapon: Weapon) -> None:
    check_numbers(weapon.damage, weapon.modifier)
    check_printable(weapon.name)
    if not is_weapon_name(weapon.name):
        raise Refusal(tr("A weapon needs a name that is not a number, as in: sword 3"))
    if weapon.damage < 0:
        raise Refusal(tr("A weapon's damage is 0 or more. A modifier goes after it: sword 3 -1"))
    if weapon.kind and weapon.kind not in WEAPON_KINDS:
        raise Refusal(tr("A weapon's kind is {kinds}.", kinds=alternatives(WEAPON_KINDS)))


def equip_weapon(table: ZuriaTable, command: EquipWeapon) -> list[Event]:
    check_targets(command.who)
    check_weapon(command.weapon)
    return [WeaponEquipped(table.sheet(who).id, command.weapon) for who in command.who]


def equip_armour(table: ZuriaTable, command: EquipArmour) -> list[Event]:
    check_targets(command.who)
    if command.piece not in PIECES:
        raise Refusal(tr("Armour is {pieces}.", pieces=alternatives(PIECES)))
    if command.piece == "full" and command.value not in FULL_ARMOUR:
        raise Refusal(tr("Full armour is worth 2 to 4, as in: armour full 3"))
    if command.piece != "full" and command.value is not None:
        raise Refusal(tr("Only full armour takes a value. Leave it out."))
    value = {"torso": 1, "full": command.value or 0}.get(command.piece, 0)
    return [ArmourWorn(table.sheet(who).id, command.piece, value) for who in command.who]
