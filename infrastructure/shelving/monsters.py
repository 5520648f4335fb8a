"""Monsters from 5e-database, and from Open5e's two versions."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from rollbook.infrastructure.files.foreign import number
from rollbook.infrastructure.shelving.attacks import ABILITIES, Attack
from rollbook.infrastructure.shelving.stat_blocks import StatBlock

Record = Mapping[str, Any]
_DEFENCES = {
    "resist": ("damage_resistances",),
    "immune": ("damage_immunities", "condition_immunities"),
    "vulnerable": ("damage_vulnerabilities",),
}


def stat_block(record: Record) -> StatBlock:
    data = record.get("fields", record)
    scores, lists = data.get("ability_scores") or data, data.get("resistances_and_immunities") or data
    rating = data.get("challenge_rating", data.get("challenge_rating_text"))
    traits = [*_listed(data, "special_abilities"), *_listed(data, "traits")]
    doings = [
        each for key in ("actions", "bonus_actions", "reactions", "legendary_actions") for each in _listed(data, key)
    ]
    doings += [each for each in traits if "dc" in each and each.get("damage")]
    return StatBlock(
        name=data["name"],
        about=" ".join([_name(data.get("size")), _name(data.get("type")), "" if rating is None else f"CR {rating}"]),
        hp=number(data["hit_points"]),
        hit_dice=_hit_dice(data),
        ac=_armour(data.get("armor_class")),
        scores={name[:3]: number(scores[name]) for name in ABILITIES if scores.get(name) is not None},
        bonuses=dict(_bonuses(data)),
        defences={name: [each for key in keys for each in _phrases(lists, key)] for name, keys in _DEFENCES.items()},
        attacks=[attack for each in doings for attack in _attacks(each)],
        notes=[f"{each['name']}. {each.get('desc', '')}" for each in traits if each not in doings],
    )


def _name(value: Any) -> str:
    return str(value["name"] if isinstance(value, dict) else value or "")


def _listed(data: Record, key: str) -> list[Record]:
    return list(data.get(key) or json.loads(data.get(f"{key}_json") or "[]") or ())


def _hit_dice(data: Record) -> str:
    """5e-database's `hit_dice` lacks the bonus that makes up the hit points."""
    dice = str(data.get("hit_points_roll") or data.get("hit_dice") or "")
    if bare := re.fullmatch("([0-9]{1,2})d([0-9]{1,2})", dice):
        bonus = number(data["hit_points"]) - int(bare[1]) * (int(bare[2]) + 1) // 2
        return f"{dice}{bonus:+}" if bonus else dice
    return dice


def _armour(value: Any) -> int | None:
    """Of several, the best that needs no spell or condition."""
    if not isinstance(value, list):
        return None if value is None else number(value)
    usual = [each for each in value if each.get("type") not in ("spell", "condition")] or value
    return max((number(each["value"]) for each in usual), default=None)


def _bonuses(data: Record) -> Iterator[tuple[str, int]]:
    for each in data.get("proficiencies") or ():
        kind, _, name = _name(each["proficiency"]).partition(": ")
        yield f"{name}save" if kind == "Saving Throw" else name, number(each["value"])
    for name in ABILITIES:
        if (bonus := data.get(f"{name}_save", (data.get("saving_throws") or {}).get(name))) is not None:
            yield f"{name[:3]}save", number(bonus)
    skills = data.get("skills") or data.get("skill_bonuses") or json.loads(data.get("skills_json") or "{}")
    yield from ((name, number(bonus)) for name, bonus in skills.items())


def _phrases(lists: Record, key: str) -> list[str]:
    value = lists.get(f"{key}_display") or lists.get(key) or ()
    return [value] if isinstance(value, str) else list(map(_name, value))


def _attacks(action: Record) -> Iterator[Attack]:
    """One such as Breath Weapons holds several, each in a paragraph that begins with its name."""
    text = str(action.get("desc") or "")
    parts = re.findall(r"\n\W*([A-Z][\w' ]{2,30})\W*\. ?\W*([^\n]*saving throw[^\n]*)", text[:5000])
    options = action.get("attacks") or (action.get("options") or {}).get("from", {}).get("options") or ()
    if len(parts) > 1:
        yield from (Attack(name, words) for name, words in parts)
    elif named := [each for each in options if "name" in each and "dc" in each]:
        yield from (_attack(each, "") for each in named)
    else:
        yield _attack(action, text)


def _attack(action: Record, text: str) -> Attack:
    dc, bonus = action.get("dc"), action.get("attack_bonus")
    parts = [each["from"]["options"][0] if "from" in each else each for each in action.get("damage") or ()]
    damage = [(each["damage_dice"], _name(each.get("damage_type"))) for each in parts if "damage_dice" in each]
    if dice := action.get("damage_dice"):
        damage = [(f"{dice}{number(action['damage_bonus']):+}" if action.get("damage_bonus") else dice, "")]
    save = f"{_name(dc['dc_type'])[:3].lower()} vs {number(dc['dc_value'])}" if dc else ""
    half = bool(dc) and action["dc"].get("success_type") == "half"
    return Attack(action["name"], text, None if bonus is None else number(bonus), save, half, damage)
