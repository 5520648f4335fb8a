"""What is written on a sheet: its track and traits, and what carries to the next evening."""

import re
from collections.abc import Sequence
from typing import cast

from rollbook.domain.games.zuria.events import (
    Boxes,
    HelpGained,
    MarksSet,
    OrderEnded,
    RestBegun,
    TrackSet,
    TraitsSet,
    WeaponEquipped,
)
from rollbook.domain.games.zuria.lists import STATS, USUAL_TRACK
from rollbook.domain.games.zuria.rules import hidden
from rollbook.domain.games.zuria.rules.validity import check_stored_name
from rollbook.domain.games.zuria.rules.wounds import DYING
from rollbook.domain.games.zuria.state import ZuriaState, ZuriaTable
from rollbook.domain.kernel.event import Event
from rollbook.domain.kernel.messages import short, tr
from rollbook.domain.kernel.printable import check_printable
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.spelling import fold
from rollbook.domain.table.commands import Setting
from rollbook.domain.table.events import CharacterSeated, SceneOpened, SessionEnded
from rollbook.domain.table.hidden import is_wholly_hidden
from rollbook.domain.table.state import Character
from rollbook.domain.table.validity import check_numbers

SETTINGS = ("traits", "track", "marks")


def fill_in(table: ZuriaTable, character: Character, setting: Setting) -> list[Event] | None:
    _check_setting(setting)
    sheet, text = table.game.sheet(character.id), str(setting.value)
    match setting.name:
        case "traits":
            return [TraitsSet(character.id, tuple(filter(None, map(str.strip, re.split("[,;]", text)))))]
        case "track":
            track = _boxes(text, "track=3/3/1/1/1")
            if not track[DYING]:
                raise Refusal(tr("A track needs at least one dying box, as in track=3/3/1/1/1."))
            _check_fit(character, sheet.marks, track)
            return [TrackSet(character.id, track)]
        case "marks":
            marks = _boxes(text, "marks=2/1/0/0/0")
            _check_fit(character, marks, sheet.track)
            return hidden.with_wounds_hidden(table, [MarksSet(character.id, marks)])
    return None


def _check_setting(setting: Setting) -> None:
    """Traits, the track and its marks are text. All else on a sheet is a plain number."""
    name, key = setting.name, fold(setting.name)
    check_stored_name(name, key if key in SETTINGS else STATS.get(key, name))
    if setting.tag:
        raise Refusal(tr("Stats take no tag in this game. Leave it off {name}.", name=short(name)))
    if isinstance(setting.value, int):
        check_numbers(setting.value)
        if name in SETTINGS:
            raise Refusal(tr("{name} takes text, as in traits=stubborn or track=3/3/1/1/1.", name=name))
    elif name not in SETTINGS:
        raise Refusal(tr("{name} must be a whole number, such as 3.", name=short(name)))
    else:
        check_printable(setting.value)


def _boxes(text: str, example: str) -> Boxes:
    if not re.fullmatch(" *[0-9]{1,2} *(/ *[0-9]{1,2} *){4}", text):
        raise Refusal(tr("Give five counts under 100, from scratches to dying, as in {example}.", example=example))
    return cast(Boxes, tuple(map(int, text.split("/"))))


def _check_fit(character: Character, marks: Boxes, track: Boxes) -> None:
    if any(taken > boxes for taken, boxes in zip(marks, track, strict=True)):
        marked, boxes = ("/".join(map(str, counts)) for counts in (marks, track))
        raise Refusal(
            tr(
                "{name}'s marks ({marks}) would not fit the track ({track}). Set lower marks first.",
                name=character.name,
                marks=marked,
                track=boxes,
            )
        )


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
        if any(sheet.marks):
            marks = MarksSet(who, sheet.marks, sheet.fallen)
            facts += marks.carried_hidden() if is_wholly_hidden(table, character) else [marks]
        facts += [RestBegun(who)] if sheet.resting else []
        facts += [WeaponEquipped(who, weapon) for weapon in sheet.weapons]
        facts += sheet.armour
    return facts


def written(state: ZuriaState, who: int) -> dict[str, str]:
    sheet = state.sheet(who)
    return {"track": "/".join(map(str, sheet.track)), "marks": "/".join(map(str, sheet.marks))}
