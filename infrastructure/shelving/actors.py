"""An actor that Foundry VTT exported from its fifth-edition system."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from rollbook.domain.kernel.value import replace
from rollbook.infrastructure.files.foreign import number
from rollbook.infrastructure.files.markup import text_of
from rollbook.infrastructure.shelving.attacks import Attack, steps_of
from rollbook.infrastructure.shelving.stat_blocks import StatBlock, modifier

Record = Mapping[str, Any]
_PHYSICAL = ("bludgeoning", "piercing", "slashing")
_BYPASSES = {"mgc": "magical", "sil": "silvered", "ada": "adamantine"}


def _system(record: Record) -> Record:
    """It was called `data` before Foundry 10."""
    found: Record = record.get("system") or record.get("data") or {}
    return found


def is_actor(record: Record) -> bool:
    return isinstance(_system(record), dict) and "hp" in _system(record).get("attributes", ())


def stat_block(actor: Record) -> StatBlock:
    data, items = _system(actor), actor.get("items") or []
    abilities, hp, traits = data.get("abilities") or {}, data["attributes"]["hp"], data.get("traits") or {}
    scores = {name: number(each["value"]) for name, each in abilities.items() if "value" in each}
    mods, rating = {name: modifier(each) for name, each in scores.items()}, data.get("details", {}).get("cr")
    level = sum(_system(each).get("levels", 0) for each in items if each.get("type") == "class")
    skill = 2 + (max(1, int(rating or level)) - 1) // 4
    attacks = [_attack(each, mods, skill) for each in items if each.get("type") in ("weapon", "feat")]
    return StatBlock(
        name=actor["name"],
        about="" if rating is None else f"CR {rating}",
        hp=number(hp.get("max") or hp["value"]),
        hit_dice=hp.get("formula") or "",
        ac=_armour(data["attributes"].get("ac") or {}, items, mods.get("dex", 0)),
        scores=scores,
        bonuses={f"{name}save": mods[name] + skill for name in scores if abilities[name].get("proficient")},
        defences={
            name: [each for key in keys for each in _phrases(traits.get(key) or {})]
            for name, keys in (("resist", ["dr"]), ("immune", ["di", "ci"]), ("vulnerable", ["dv"]))
        },
        attacks=[each for each in attacks if any(steps_of(each))],
        notes=[f"{each.name}. {each.text}" for each in attacks if not any(steps_of(each))],
    )


def _armour(ac: Record, items: list[Record], dex: int) -> int:
    """Foundry works it out from what is worn, and does not export the result."""
    worn = [
        _system(each) for each in items if _system(each).get("equipped") and _system(each).get("armor", {}).get("value")
    ]
    shields = [each for each in worn if "shield" in (each["armor"].get("type"), each.get("type", {}).get("value"))]
    bonus = sum(number(each["armor"]["value"]) for each in shields[:1])
    if ac.get("calc") in ("flat", "natural") and ac.get("flat"):
        return number(ac["flat"]) + (bonus if ac["calc"] == "natural" else 0)
    if ac.get("value"):
        return number(ac["value"])
    armour = next((each["armor"] for each in worn if each not in shields), {"value": 10})
    most = armour.get("dex")
    return number(armour["value"]) + (dex if most is None else min(dex, most) if most else 0) + bonus


def _phrases(trait: Record) -> Iterator[str]:
    but = " or ".join(_BYPASSES.get(each, each) for each in trait.get("bypasses") or ())
    for kind in trait.get("value") or ():
        if kind == "physical":
            yield ", ".join(_PHYSICAL) + " from nonmagical attacks"
        else:
            yield f"{kind} from weapons that aren't {but}" if but and kind in _PHYSICAL else kind
    yield trait.get("custom") or ""


def _attack(item: Record, mods: Mapping[str, int], skill: int) -> Attack:
    """From version 4 of the system, an item's rolls are its activities."""
    data = _system(item)
    worded = Attack(item["name"], text_of(data.get("description", {}).get("value") or ""))
    activity: Record = next(
        (each for each in data.get("activities", {}).values() if each["type"] in ("attack", "save")), {}
    )
    attack, save = activity.get("attack") or data.get("attack") or {}, activity.get("save") or data.get("save") or {}
    is_ranged = str(data.get("actionType")).startswith("r") or attack.get("type", {}).get("value") == "ranged"
    properties = data.get("properties") or ()
    is_fine = properties.get("fin") if isinstance(properties, dict) else "fin" in properties
    usual = max("str", "dex", key=lambda name: mods.get(name, 0)) if is_fine else "dex" if is_ranged else "str"
    mod = mods.get(attack.get("ability") or data.get("ability") or usual, 0)
    base = (data.get("damage") or {}).get("base")
    damage = [(each[0], each[1] or "") for each in (data.get("damage") or {}).get("parts") or ()]
    damage += [_part(base, "+@mod")] if base and base.get("denomination") else []
    damage += [_part(each, "") for each in activity.get("damage", {}).get("parts") or ()]
    damage = [(re.sub(r"\+ *-", "-", dice.replace("@mod", str(mod))), kind) for dice, kind in damage]
    if activity.get("type") == "attack" or str(data.get("actionType")).endswith("ak"):
        extra = number(attack.get("bonus") or data.get("attackBonus") or 0)
        bonus = extra if attack.get("flat") else mod + skill + extra
        return replace(worded, bonus=bonus, damage=damage, is_ranged=is_ranged)
    dc, ability = save.get("dc"), save.get("ability")
    dc = dc.get("formula") if isinstance(dc, dict) else dc
    if not (dc and ability):
        return worded
    half = activity.get("damage", {}).get("onSave") == "half"
    name = ability if isinstance(ability, str) else ability[0]
    return replace(worded, save=f"{name} vs {number(dc)}", half=half, damage=damage)


def _part(part: Record, more: str) -> tuple[str, str]:
    bonus = f"+{part['bonus']}" if part.get("bonus") else ""
    return f"{part.get('number') or 1}d{part['denomination']}{bonus}{more}", next(iter(part.get("types") or ()), "")
