"""What is written on a sheet: its track, traits and equipment, and what carries to the next evening."""

import re
from collections.abc import Sequence
from typing import cast

from rollbook.domain.event import Event
from rollbook.domain.games.zuria.commands import EquipArmour, EquipWeapon
from rollbook.domain.games.zuria.events import (
    ArmourWorn,
    Boxes,
    HelpGained,
    MarksSet,
    OrderEnded,
    RestBegun,
    TrackSet,
    TraitsSet,
    WeaponEquipped,
)
from rollbook.domain.games.zuria.lists import USUAL_TRACK
from rollbook.domain.games.zuria.rules.wounds import DYING
from rollbook.domain.games.zuria.state import ZuriaTable
from rollbook.domain.refusal import Refusal
from rollbook.domain.table.commands import Setting
from rollbook.domain.table.events import CharacterSeated, SceneOpened, SessionEnded
from rollbook.domain.table.state import Character

SETTINGS = ("traits", "track", "marks")
FULL_ARMOUR = range(2, 5)


def fill_in(table: ZuriaTable, character: Character, setting: Setting) -> list[Event] | None:
    sheet, text = table.game.sheet(character.id), str(setting.value)
    match setting.name:
        case "traits":
            return [TraitsSet(character.id, tuple(filter(None, map(str.strip, re.split("[,;]", text)))))]
        case "track":
            track = _boxes(text, "track=3/3/1/1/1")
            if not track[DYING]:
                raise Refusal("A track needs at least one dying box, as in track=3/3/1/1/1.")
            _check_fit(character, sheet.marks, track)
            return [TrackSet(character.id, track)]
        case "marks":
            marks = _boxes(text, "marks=2/1/0/0/0")
            _check_fit(character, marks, sheet.track)
            return [MarksSet(character.id, marks)]
    return None


def _boxes(text: str, example: str) -> Boxes:
    if not re.fullmatch("[0-9]{1,2}(/[0-9]{1,2}){4}", text.replace(" ", "")):
        raise Refusal(f"Give five counts under 100, from scratches to dying, as in {example}.")
    return cast(Boxes, tuple(map(int, text.split("/"))))


def _check_fit(character: Character, marks: Boxes, track: Boxes) -> None:
    if any(taken > boxes for taken, boxes in zip(marks, track, strict=True)):
        marked, boxes = ("/".join(map(str, counts)) for counts in (marks, track))
        raise Refusal(f"{character.name}'s marks ({marked}) would not fit the track ({boxes}). Set lower marks first.")


def equip_weapon(table: ZuriaTable, command: EquipWeapon) -> list[Event]:
    if command.weapon.damage < 0:
        raise Refusal("A weapon's damage is 0 or more. A modifier goes after it: sword 3 -1")
    return [WeaponEquipped(table.sheet(who).id, command.weapon) for who in command.who]


def equip_armour(table: ZuriaTable, command: EquipArmour) -> list[Event]:
    if command.piece == "full" and command.value not in FULL_ARMOUR:
        raise Refusal("Full armour is worth 2 to 4, as in: armour full 3")
    value = {"torso": 1, "full": command.value or 0}.get(command.piece, 0)
    return [ArmourWorn(table.sheet(who).id, command.piece, value) for who in command.who]


def follow(table: ZuriaTable, event: Event) -> list[Event]:
    match event:
        case CharacterSeated(who) if table.cast[who].is_player and table.rules["help"]:
            return [HelpGained(who, int(table.rules["help"]), "dealt")]
        case SceneOpened() | SessionEnded() if table.game.order:
            return [OrderEnded()]
    return []


def carry(table: ZuriaTable, cast: Sequence[Character]) -> list[Event]:
    facts: list[Event] = []
    for character in cast:
        who, sheet = character.id, table.game.sheet(character.id)
        facts += [TraitsSet(who, sheet.traits)] if sheet.traits else []
        facts += [TrackSet(who, sheet.track)] if sheet.track != USUAL_TRACK else []
        facts += [MarksSet(who, sheet.marks, sheet.fallen)] if any(sheet.marks) else []
        facts += [RestBegun(who)] if sheet.resting else []
        facts += [WeaponEquipped(who, weapon) for weapon in sheet.weapons]
        facts += sheet.armour
    return facts
