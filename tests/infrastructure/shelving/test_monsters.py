"""Monsters and oracles from other people's files."""

import json
from pathlib import Path

import pytest

SCORES = {"strength": 16, "dexterity": 13, "constitution": 12, "intelligence": 7, "wisdom": 10, "charisma": 9}
BITE = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) piercing damage."
BREATH = (
    "Each creature in the cone must make a DC 12 Dexterity saving throw, taking 7 (2d6) fire damage on a failed "
    "save, or half as much damage on a successful one."
)
ACTIONS = [{"name": "Bite", "desc": BITE}, {"name": "Breath", "desc": BREATH}]
PROVISO = "slashing from nonmagical weapons"
DATABASE = SCORES | {
    "name": "Cinder Newt",
    "hit_points": 22,
    "hit_dice": "4d8",
    "armor_class": [{"type": "natural", "value": 13}, {"type": "spell", "value": 16}],
    "damage_resistances": ["fire", PROVISO],
    "actions": [
        ACTIONS[0] | {"attack_bonus": 5, "damage": [{"damage_dice": "1d8+3", "damage_type": {"name": "Piercing"}}]},
        ACTIONS[1]
        | {
            "dc": {"dc_type": {"name": "DEX"}, "dc_value": 12, "success_type": "none"},
            "damage": [{"damage_dice": "2d6", "damage_type": {"name": "Fire"}}],
        },
    ],
}
OPEN5E = SCORES | {
    "name": "Cinder Newt",
    "hit_points": 22,
    "hit_dice": "4d8+4",
    "armor_class": 13,
    "damage_resistances": f"fire; {PROVISO}",
    "actions": [ACTIONS[0] | {"attack_bonus": 5, "damage_dice": "1d8", "damage_bonus": 3}, ACTIONS[1]],
}
OPEN5E_2 = {
    "name": "Cinder Newt",
    "hit_points": 22,
    "hit_dice": "4d8+4",
    "armor_class": 13,
    "ability_scores": SCORES,
    "resistances_and_immunities": {"damage_resistances_display": f"fire; {PROVISO}"},
    "actions": ACTIONS,
}
SYSTEM = {
    "abilities": {name[:3]: {"value": score} for name, score in SCORES.items()},
    "attributes": {"hp": {"value": 9, "max": 22, "formula": "4d8+4"}, "ac": {"calc": "natural", "flat": 13}},
    "details": {"cr": 1},
    "traits": {"dr": {"value": ["fire", "slashing"], "bypasses": ["mgc"]}},
}
BURNS = {"actionType": "save", "save": {"ability": "dex", "dc": 12}, "damage": {"parts": [["2d6", "fire"]]}}
ACTOR = {
    "name": "Cinder Newt",
    "system": SYSTEM,
    "items": [
        {
            "name": "Bite",
            "type": "weapon",
            "system": {"actionType": "mwak", "damage": {"parts": [["1d8 + @mod", "piercing"]]}},
        },
        {"name": "Breath", "type": "feat", "system": BURNS | {"description": {"value": f"<p>{BREATH}</p>"}}},
    ],
}
BITES = {
    "damage": {"base": {"number": 1, "denomination": 8, "types": ["piercing"]}},
    "activities": {"a": {"type": "attack"}},
}
BREATHES = {
    "type": "save",
    "save": {"ability": ["dex"], "dc": {"formula": "12"}},
    "damage": {"onSave": "half", "parts": [{"number": 2, "denomination": 6, "types": ["fire"]}]},
}
NEWER_ACTOR = ACTOR | {
    "items": [
        {"name": "Bite", "type": "weapon", "system": BITES},
        {"name": "Breath", "type": "feat", "system": {"activities": {"a": BREATHES}}},
    ]
}
FILES = {
    "5e-database": [DATABASE],
    "Open5e": {"results": [OPEN5E]},
    "Open5e 2": {"results": [OPEN5E_2]},
    "an actor": ACTOR,
    "an actor with activities": NEWER_ACTOR,
}


def add(table, data):
    Path("file.json").write_text(json.dumps(data), "utf-8")
    return table.run("library add file.json")


@pytest.mark.parametrize("data", FILES.values(), ids=FILES)
def test_each_format_gives_the_same_monster(table, data):
    assert add(table, data)["added"] == 1
    table.given("new --system d20", "add Ana hp=40 ac=15", 'add Newt like "cinder newt"')
    assert table.sheet("Newt", "stats.hp", "stats.ac", "stats.str", "stats.int", "npc") == (22, 13, 3, -2, True)
    assert table.when("act Newt bite on Ana = 10 / 4", "total", "damage") == (15, 7)
    assert table.when("act Newt breath on Ana = 12 / 4 5", "damage") == 4
    assert table.when("damage Newt 8[fire]", "damage") == 4
    slashed = table.run("damage Newt 8[slashing]")
    assert (slashed["damage"], "not applied" in slashed["text"]) == (8, True)
    assert "magical" not in table.exported()
    table.run('add Other like "cinder newt" hp=roll')
    assert 8 <= table.sheet("Other", "stats.hp") <= 36


def test_what_is_clear_is_loaded_and_the_rest_is_named(table):
    odd = DATABASE | {"actions": [{"name": "Multiattack", "desc": "It bites twice."}]}
    reply = add(table, [odd, {"name": "Blob", "hit_points": "lots"}, 7])
    assert (reply["added"], "Blob; #3" in reply["warnings"][0]) == (1, True)
    assert "It bites twice" in table.text("library show cinder")


@pytest.mark.parametrize(
    ("text", "cause"), [("[{", "not whole JSON"), ("[" * 60 + "]" * 60, "nests"), ('{"a": 1}', "holds no monster")]
)
def test_a_file_that_is_refused_changes_nothing(table, text, cause):
    table.run("new --system d20")
    add(table, [DATABASE])
    Path("bad.json").write_text(text)
    table.refuses("library add bad.json", cause)
    assert table.when("library", "items.#") == 1


def test_an_oracle_rolls_on_others_and_on_itself(table):
    theme = {"_id": "theme", "name": "Theme", "dice": "1d2", "rows": [{"min": 1, "max": 2, "text": "[Debt](id:x)"}]}
    rows = [
        {"roll": {"min": 3, "max": 4}, "text": "Roll twice", "oracle_rolls": [{"oracle": None, "number_of_rolls": 2}]},
        {"roll": None, "text": "A remark"},
        {"roll": {"min": 1, "max": 2}, "text": "Seek", "oracle_rolls": [{"oracle": "theme"}]},
    ]
    inner = {"name": "Inner", "contents": {"a": {"name": "Action", "dice": "1d4", "rows": rows}, "t": theme}}
    assert add(table, {"oracles": {"outer": {"name": "Outer", "collections": {"inner": inner}}}})["added"] == 2
    table.given("new --system dice --seed x", "table action like Action")
    assert table.when("roll on action = 1 / 2", "result") == "Seek: Debt"
    assert table.when("roll on action = 3 / 1 / 2 / 1 / 2", "result") == "Roll twice: Seek: Debt, Seek: Debt"
    assert table.when("verify", "ok") is True


def test_a_name_may_have_its_accents_apart(table):
    assert add(table, [DATABASE | {"name": "Bru\u0301ja"}])["items"][0]["name"] == "Brúja"
