"""What players get of the GM's characters when nobody has thought about it."""

import json

import pytest

from support.seats import Seat
from support.table import under_rules_version


def seen(table):
    return table.exported() + json.dumps([table.run(f"{line} --players") for line in ("log", "state", "verify")])


def audited(table):
    return table.when("verify", "findings") == table.when("verify --players", "findings") == []


@pytest.fixture
def d20(table):
    table.given("new one --system d20", "add Ana hp=9 ac=12")
    return table


def test_a_monsters_sheet_is_hidden_unless_it_is_open(d20):
    d20.given("add Dragon hp=72431 --npc", "add Rat hp=3 --npc --open", "rule monsters=open", "add Bat hp=2 --npc")
    cast = d20.when("state --players", "characters")
    assert {name: each["stats"].get("hp") for name, each in cast.items()} == {
        "Ana": 9,
        "Dragon": None,
        "Rat": 3,
        "Bat": 2,
    }
    assert "72431" not in seen(d20)
    d20.refuses("add Imp --npc --open --secret", "Give one")


def test_a_session_under_older_rules_keeps_its_open_monsters():
    with under_rules_version(2, "older.db") as table:
        table.given("new --system dice", "add Rat hp=3 --npc", "add Bat hp=2 --npc --open", "add Imp --npc --secret")
        assert table.when("state --players", "characters.Rat.stats.hp", "characters.Imp.hidden") == (3, True)
        table.refuses("show Imp", "newer rules")


def test_an_amendment_keeps_a_character_as_known_as_it_was(d20):
    d20.given("add Dragon hp=1 --npc", "add Rat --npc --open", "add Mole --npc --secret")
    d20.given("amend 3 add Dragon hp=72431 --npc", "amend 4 add Rat hp=3 --npc", "amend 5 add Vole --npc")
    assert list(d20.when("state --players", "characters")) == ["Ana", "Dragon", "Rat"]
    assert d20.when("state --players", "characters.Rat.stats.hp") == 3
    assert "72431" not in seen(d20) and "Vole" not in seen(d20)
    d20.refuses("amend 3 add Dragon --npc --secret", "Players have seen")


def test_the_end_names_the_fallen_and_reveal_fallen_opens_only_those(d20):
    d20.given("add Orc Rat hp=5 --npc", "add Lich hp=72431 --npc")
    d20.refuses("reveal fallen", "Nobody with a hidden sheet is down")
    d20.given("damage Orc 5", "remove Rat")
    assert "Orc and Rat" in d20.when("end", "warnings.0")
    d20.run("reveal fallen")
    assert d20.when("verify --players", "unchecked_sheets") == ["Lich"]


def test_the_dying_have_fallen_in_jaun_zuria(table):
    table.given("new --system zuria", "add Wolf Fox strength=3 --npc", "damage Wolf 20 direct", "reveal fallen")
    assert table.when("state --players", "characters.Wolf.hidden", "characters.Fox.hidden") == (False, True)


def test_reveal_all_leaves_a_villain_who_carries_on_and_the_secrets_that_rest_on_him(d20):
    d20.given("add Lich might=72431 --npc", "add Rat might=3 --npc", "roll Lich d4+@might --secret # phylactery")
    d20.given("undo # phylactery", "note --secret the butler", "remove Rat", "end", "reveal all")
    assert "72431" not in seen(d20) and "phylactery" not in seen(d20) and "the butler" in seen(d20)
    assert d20.when("state --players", "characters.Rat.stats.might") == 3
    assert audited(d20)
    d20.given("reveal Lich", "reveal all")
    assert d20.when("verify --players", "ok", "unchecked_entries") == (True, [])


@pytest.mark.parametrize(
    "line",
    ["set Mole hp=3", "rename Mole Mole2", "remove Mole", "initiative Mole=9 Ana=3", "roll Mole d20 --secret"],
)
def test_the_gms_bookkeeping_leaves_a_character_unseen(d20, line):
    d20.given("add Mole hp=4 --npc --secret", line, "end", "new --after one")
    assert "Mole" not in seen(d20) + d20.exported("--campaign")
    assert d20.when("verify --players --campaign", "ok")


@pytest.mark.parametrize(
    "line", ["show Mole", "damage Mole 1", "tag Mole prone", "roll Ana d20 vs Mole hp", "roll Mole d6", "reveal Mole"]
)
def test_the_first_open_entry_about_a_character_shows_its_name(d20, line):
    d20.given("add Mole hp=4 --npc --secret", line)
    assert list(d20.when("state --players", "characters")) == ["Ana", "Mole"]
    assert audited(d20)
    d20.refuses("show Mole", "know of Mole already")


@pytest.mark.parametrize(("lang", "unseen"), [("en", "someone unseen"), ("es", "alguien oculto")])
def test_in_the_order_of_turns_it_is_someone_unseen(d20, lang, unseen):
    d20.given("add Mole Vole --npc --secret", "initiative = 3 / 18 / 9", "next")
    assert d20.when(f"state --players --lang {lang}", "order", "turn") == ([unseen, unseen, "Ana"], unseen)
    assert d20.when("state", "turn") == "Vole"


def test_a_seat_cannot_find_an_unseen_name_by_trying_it(d20):
    d20.run("add Mole hp=4 --npc --secret")
    ana = Seat(d20, "Ana")
    refusals = [str(ana.refused(f"roll d20 vs {name} hp")).replace(name, "X") for name in ("Mole", "Vole")]
    assert refusals[0] == refusals[1]


@pytest.mark.parametrize(
    ("system", "sheet", "line"),
    [
        ("wild", "fighting=12", "check Boss fighting"),
        ("pool", "fighting=7", "check Boss fighting"),
        ("pool", "fighting=0", "check Boss fighting"),
        ("dice", "might=7", "roll Boss (@might)d6"),
        ("dice", "bite=7d12", "roll Boss bite"),
        ("dice", "bite=7d12", "initiative Boss with bite"),
        ("dice", "might=7", "damage Ana d12+@might by Boss"),
    ],
)
def test_dice_that_tell_of_a_hidden_sheet_are_sealed_and_checked_once_it_is_revealed(table, system, sheet, line):
    table.given(f"new --system {system}", "add Ana", f"add Boss {sheet} --npc")
    faces = table.when(line, "faces")
    public = table.run("explain 4 --players")
    assert faces and (public["faces"], public["total"]) == ([], None)
    assert [each["data"]["dice"] for each in public["events"] if each["name"] == "dice.rolled/1"] == [[]]
    assert not [word for word in ("fighting", "might") if word in table.exported()]
    table.given("roll d6", "end")
    assert audited(table)
    table.run("reveal Boss")
    assert table.when("explain 4 --players", "faces") == faces
    assert table.when("verify --players", "ok", "unchecked_entries") == (True, [])


def test_dice_added_to_a_sealed_roll_are_sealed_too(table):
    table.given("new --system pool", "add Boss prowl=2 --npc", "check Boss prowl", "amend 3 --draw check Boss prowl +3")
    assert '"dice":[6' not in table.exported()
    assert audited(table)


def test_a_hidden_fighters_weapon_wounds_and_armour_are_sealed(table):
    table.given("new one --system zuria", "add Malen", "add Chief track=1/2/9/1/1 --npc")
    table.given('equip Chief weapon "poisoned dagger" 2 -1', "equip Chief armour full 3", "damage Chief 5")
    assert table.when("attack Chief vs Malen = +000 / 0000", "total") == -1
    table.given("check Chief = 0000", "end", "new two --after one")
    public = table.exported("--campaign") + table.text("log --players --session one") + table.text("state --players")
    assert not [word for word in ("poisoned", "1 wound", "wounded", "armour", "[1,1,0,0,0]") if word in public]
    assert table.when("log --players --session one", "entries.6.text").startswith("Chief attack: +000 +?")
    assert table.sheet("Chief", "marks", "penalty") == ([1, 1, 0, 0, 0], -1)
    table.run("reveal Chief")
    assert table.state(players=True) == table.state()
    assert table.when("verify --players --campaign", "ok")


def test_a_call_on_a_hidden_sheet_shows_what_to_roll_and_seals_the_rest(d20):
    d20.given("add Ogre ac=13 club=d20+4 --npc")
    ana = Seat(d20, "Ana")
    d20.given("ask roll Ana d20+1 vs Ogre ac # drugged", "ask --by Ana check Ogre str +72431 vs Ana ac")
    calls = d20.when("state --players", "calls")
    assert [each["text"] for each in calls] == ["Ana d20+1 vs Ogre ac", "Ogre vs Ana ac"]
    assert [ana.play(f"answer {each['entry']}")["source"] for each in calls] == ["joint", "joint"]
    assert "drugged" not in seen(d20) and "72431" not in seen(d20)
    assert audited(d20)
    d20.run("reveal Ogre")
    assert "drugged" in seen(d20) and audited(d20)


def test_the_plan_of_a_joint_roll_tells_nothing_of_a_hidden_sheet(table):
    table.given("new --system pool", "add Ana", "add Boss prowl=2 --npc")
    ana = Seat(table, "Ana")
    table.run("ask --by Ana check Boss prowl")
    before = ana.tried("answer").plan
    table.run("set Boss prowl=5")
    assert ana.tried("answer").plan == before != ""


@pytest.mark.parametrize("line", ["rest Klarg hp", "set Klarg hp=25", "set Klarg hp+=20"])
def test_players_are_left_with_no_stale_count_of_damage(d20, line):
    d20.given("add Klarg hp=27 --npc", "damage Klarg 20", "set Klarg ac=18")
    assert d20.when("state --players", "characters.Klarg.damage") == 20
    d20.given(line, "damage Klarg 3")
    assert d20.when("state --players", "characters.Klarg.damage") == 3
    assert audited(d20)


@pytest.mark.parametrize(
    "line",
    ["check Lich zorg", "roll Lich d100 under @zorg/2", "roll Lich d20 vs @zorg"],
)
def test_a_hidden_roller_does_not_name_its_own_stats_or_rolls(table, line):
    table.given("new --system d100", "add Lich zorg=4 zorgbite=d20+9 --npc", line)
    assert "zorg" not in table.exported() and "zorg" in table.text("log --last 1")
    assert table.when("verify --players", "ok")


def test_someone_unseen_carries_over_by_name_for_the_gm_alone(table):
    table.given("new one --system dice", "add Ana", "add Mole --npc --secret", "end")
    assert "carrying on with Ana and Mole" in table.when("new --after one", "text")
    assert "carrying on with Ana and someone unseen" in table.text("log --players")


def test_players_are_told_that_hidden_faces_are_sealed(table):
    table.given("new --system wild", "add Boss fighting=d12 --npc", "check Boss fighting")
    assert "Boss: sealed, generated" in table.text("explain 3 --players")
