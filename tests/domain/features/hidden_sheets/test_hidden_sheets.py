"""A sheet behind the screen: what players see, what they can check, and what a reveal catches."""

import json
import re

import pytest

from support.forging import audit, event, parsed, relink
from support.table import under_rules_version

FIGHT = (
    "new one --system dice --rule health=hp --seed x",
    "add Ana hp=20 ac=14",
    "add Klarg hp=8731 ac=6172 axe=d20+5419 --npc",
    "roll Ana d20 vs Klarg ac = 15",
    "roll Klarg axe vs Ana ac = 2",
    "damage Klarg 8000",
    "damage Klarg 700",
    "damage Klarg 40",
)


@pytest.fixture
def fight(table):
    table.given(*FIGHT)
    return table


def as_players(table, line, *fields):
    return table.when(f"{line} --players", *fields)


def test_players_see_dice_and_outcomes_but_no_number_from_the_sheet(fight):
    fields = ("faces", "total", "target", "margin", "outcome")
    assert as_players(fight, "explain 4", *fields) == ([15], 15, None, None, "failure")
    assert as_players(fight, "explain 5", *fields) == ([2], None, 14, None, "success")
    assert as_players(fight, "explain 5", "text") == "Klarg: 2 +? vs 14 (Ana ac), success"


def test_players_see_all_the_damage_dealt_and_who_is_down(fight):
    klarg = as_players(fight, "state", "characters.Klarg")
    assert [klarg[key] for key in ("damage", "down", "hidden", "stats", "maxima")] == [8740, True, True, {}, {}]
    assert fight.sheet("Klarg", "damage") == 8731


def test_a_roll_that_reads_nothing_from_the_sheet_is_public(fight):
    fight.run("roll Klarg d20+1 = 7")
    assert as_players(fight, "explain 9", "total", "line") == (8, "roll Klarg d20+1 = 7")


def test_a_change_to_the_sheet_is_sealed_but_seen_and_listed(fight):
    fight.run("set Klarg ac=7777")
    assert as_players(fight, "explain 9", "text") == "Klarg's hidden sheet was changed"
    report = as_players(fight, "verify")
    assert ([each["entry"] for each in report["sheet_changes"]], report["unchecked_sheets"]) == ([9], ["Klarg"])
    fight.run("reveal Klarg")
    report = as_players(fight, "verify")
    assert "ac=7777" in report["sheet_changes"][0]["text"]
    assert (report["ok"], report["unchecked_sheets"], report["unchecked_entries"]) == (True, [], [])


def test_amending_the_sheet_as_it_was_added_is_listed_as_a_change(fight):
    fight.run("amend 3 add Klarg hp=8735 ac=6172 axe=d20+5419 --npc")
    assert [each["entry"] for each in as_players(fight, "verify", "sheet_changes")] == [9]
    assert not re.search(r"\b8735\b", fight.exported())


def test_players_cannot_ask_for_odds_that_rest_on_it(fight):
    fight.refuses("odds roll Klarg d20+@ac --players", "hidden")


def test_an_entry_on_two_sheets_opens_when_both_are_revealed(table):
    table.given("new --system dice", "add Orc1-2 ac=6172 --npc", "roll Orc1 d20+@ac vs Orc2 ac = 3")
    table.run("reveal Orc1")
    assert as_players(table, "state", "characters.Orc1.stats", "characters.Orc2.stats") == ({"ac": 6172}, {})
    assert as_players(table, "explain 3", "total") is None
    assert as_players(table, "verify", "ok", "unchecked_sheets") == (True, ["Orc2"])
    table.run("reveal Orc2")
    assert as_players(table, "explain 3", "total", "target") == (6175, 6172)


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("reveal Ana", "has no hidden sheet"),
        ("reveal 4", "reveal Klarg"),
        ("add Bo hp=3 --secret", "Add --npc"),
        ("amend 3 add Klarg hp=8731 ac=6172 axe=d20+5419 --npc --open", "First: reveal Klarg"),
    ],
)
def test_refusals(fight, line, saying):
    fight.refuses(line, saying)


def test_a_session_under_the_older_rules_has_no_hidden_sheets(tmp_path):
    with under_rules_version(1, tmp_path / "old.db") as table:
        table.run("new --system dice")
        table.refuses("add Klarg hp=9 --npc --secret", "new --after")


def test_a_reveal_reaches_the_evenings_that_the_sheet_came_from(fight):
    fight.given("heal Klarg 1", "end", "new two --after one", "end", "new three --after two")
    assert as_players(fight, "state", "characters.Klarg.down", "characters.Klarg.stats") == (False, {})
    assert not re.search(r"\b8731\b", fight.exported("--campaign"))
    assert len(fight.when("reveal Klarg", "warnings")) == 2
    reports = as_players(fight, "verify --campaign", "sessions")
    assert [(report["ok"], report["unchecked_sheets"]) for report in reports] == [(True, [])] * 3


def test_health_that_a_later_evening_turns_on_counts_on_a_hidden_sheet(table):
    table.given("new one --system dice", "add Klarg hp=28 --npc", "damage Klarg 9", "end")
    table.given("new two --after one --rule health=hp", "damage Klarg 4")
    assert table.sheet("Klarg", "stats.hp", "maxima.hp") == (15, 28)
    table.run("reveal Klarg")
    assert as_players(table, "verify --campaign", "ok")


def test_reveal_all_names_the_sheets_that_it_leaves_hidden(fight):
    fight.given("heal Klarg 1", "end")
    assert "stay hidden: Klarg" in fight.when("reveal all", "warnings.0")


def test_a_gm_who_gives_the_boss_more_hit_points_in_mid_fight_is_caught_by_the_reveal(fight, monkeypatch):
    """The GM's own program is altered, so the forged entry is sealed and chained like any other."""
    from rollbook.domain.features.health import rules as health

    fight.run("undo")
    with monkeypatch.context() as altered:
        altered.setattr(health, "counter_of", lambda character, key: ("hp", 500, 8731))
        fight.run("damage Klarg 40")
    assert fight.sheet("Klarg", "stats.hp", "down") == (460, False)
    receipt = fight.when("receipt", "receipt")
    assert audit(parsed(fight.exported()), receipt)["ok"]

    fight.run("reveal Klarg")
    report = audit(parsed(fight.exported()), receipt)
    assert (report["chain"], report["receipts"], report["rules"], report["first_bad_entry"]) == (
        "ok",
        "ok",
        "failed",
        10,
    )


def test_hit_points_forged_in_the_log_and_rechained_are_caught_by_the_reveal(fight):
    fight.run("reveal Klarg")
    lines = parsed(fight.exported())
    for topic, opened in lines[-1]["events"]:
        if "seal.opened" in topic and opened["entry"] == 7:
            assert '"value":31' in opened["contents"]
            opened["contents"] = opened["contents"].replace('"value":31', '"value":531')
    assert not audit(relink(lines))["ok"]


def test_a_fall_taken_out_of_the_log_and_rechained_is_caught_by_the_reveal(fight):
    def forged():
        lines = parsed(fight.exported())
        assert event(lines, 8, "went-down")
        lines[7]["events"] = [each for each in lines[7]["events"] if "went-down" not in each[0]]
        return audit(relink(lines))

    assert forged()["ok"]
    fight.run("reveal Klarg")
    assert (forged()["rules"], forged()["first_bad_entry"]) == ("failed", 8)


def test_a_forged_face_is_caught_even_while_the_sheet_is_hidden(fight):
    fight.given("roll Klarg axe vs Ana ac", "end")
    lines = parsed(fight.exported())
    rolled = event(lines, 9, "dice.rolled")
    rolled["faces"] = [rolled["faces"][0] % 20 + 1]
    event(lines, 9, "roll.resolved")["side"]["faces"][0][1] = rolled["faces"][0]
    assert audit(relink(lines))["dice"] == "failed"


def test_a_forged_face_in_the_working_is_caught_even_while_the_sheet_is_hidden(fight):
    lines = parsed(fight.exported())
    result = event(lines, 5, "roll.resolved")
    assert json.dumps(result["side"]["faces"]) == '[[20, 2, ""]]'
    result["side"]["faces"][0][1] = 20
    assert audit(relink(lines))["first_bad_entry"] == 5


def test_a_sheet_that_did_not_carry_over_is_revealed_in_its_last_evening(fight):
    fight.given("remove Klarg", "end", "new two --after one", "end", "new three --after two")
    fight.run("add Klargson hp=3 --npc")
    fight.refuses("reveal klarg", "reveal Klarg --session one")
    fight.run("reveal Klarg --session one")
    reports = as_players(fight, "verify --campaign", "sessions")
    assert [report["unchecked_sheets"] for report in reports] == [[], [], ["Klargson"]]


def test_a_sheet_can_be_revealed_after_its_add_was_undone(table):
    table.given("new --system dice", "add Orc hp=1 --npc", "undo", "add Orc hp=2 --npc --secret")
    table.given("reveal Orc", "reveal Orc")
    assert as_players(table, "verify", "ok", "unchecked_entries") == (True, [])


def test_an_entry_that_still_rests_on_another_sheet_is_said_to_be_revealed_in_part(table):
    table.given("new --system dice", "add Orc1-2 ac=6172 --npc", "set Orc1 ac=3")
    first = "Orc1's sheet is revealed; revealed: entry 3; revealed in part: entry 2"
    assert table.when("reveal Orc1", "text") == first
    assert table.when("reveal Orc2", "text") == "Orc2's sheet is revealed; revealed: entry 2"
    assert as_players(table, "explain 4", "text") == first


@pytest.mark.parametrize(
    ("lines", "listed"),
    [
        (["undo", "redo"], [9, 10]),
        (["undo 6 --rejudge"], [9]),
        (["amend 8 damage Ana 1"], [9]),
        (["heal Klarg 5 --after 6 --rejudge"], [9]),
        (["rule health=off --after 7 --rejudge"], [9]),
        (["set Klarg ac=1", "undo"], [9, 10]),
        (["undo 4", "amend 5 roll Klarg axe vs 3", "heal Klarg 5"], []),
        (["reveal Klarg", "undo 8"], []),
    ],
)
def test_a_correction_that_changes_the_sheet_is_listed_before_and_after_the_reveal(fight, lines, listed):
    fight.given(*lines)
    before = as_players(fight, "verify", "sheet_changes")
    fight.given("end", "reveal all")
    for changes in (before, as_players(fight, "verify", "sheet_changes"), fight.when("verify", "sheet_changes")):
        assert [each["entry"] for each in changes] == listed


@pytest.mark.parametrize(
    ("system", "line"),
    [
        ("dice", "odds roll Ana d20 vs Grub hp"),
        ("dice", "odds roll Grub axe"),
        ("dice", "history Grub hp"),
        ("d20", "odds check Grub hp"),
        ("athkri", "odds check Grub hp vs 9"),
        ("zuria", "odds check Grub hp"),
        ("simbran", "odds check Grub hp vs 60"),
    ],
)
def test_players_who_name_a_hidden_stat_are_told_that_the_sheet_is_hidden(table, system, line):
    table.given(f"new --system {system}", "add Ana", "add Grub hp=7 axe=d6 --npc")
    table.refuses(f"{line} --players", "Grub's sheet is hidden")


@pytest.mark.parametrize(
    "lines",
    [
        ["add Klarg hp=8731 --npc --after 2"],
        ["amend 2 add Klarg hp=8731 --npc"],
        ["add Orc hp=3 --npc --after 1", "amend 4 add Orc Klarg hp=8731 --npc"],
    ],
)
def test_a_sheet_that_a_correction_adds_is_hidden_in_the_entries_that_it_judges_again(table, lines):
    table.given("new --system dice", "note a cave", "rule health=hp", *lines)
    assert table.sheet("Klarg", "maxima.hp") == 8731
    assert not re.search(r"\b8731\b", table.exported())
    assert as_players(table, "verify", "findings") == []
    table.given("end", f"reveal {' '.join(table.state()['characters'])}", "reveal all")
    assert as_players(table, "verify", "findings", "unchecked_entries") == ([], [])


def test_a_face_forged_in_a_sealed_restatement_is_caught_even_while_the_sheet_is_hidden(fight):
    fight.given("roll Ana d20 vs Klarg ac", "amend 9 roll Ana d20+1 vs Klarg ac")
    lines = parsed(fight.exported())
    assert audit(lines)["ok"]
    rolled = event(lines, 10, "dice.rolled")
    rolled["faces"] = [rolled["faces"][0] % 20 + 1]
    event(lines, 10, "roll.resolved")["side"]["faces"][0][1] = rolled["faces"][0]
    assert audit(relink(lines))["first_bad_entry"] == 10


@pytest.mark.parametrize(
    "forged",
    [["sheet.hidden/1", {"who": 1}], ["character.added/1", {"name": "Ana", "npc": True, "who": 1}]],
)
def test_a_sealed_entry_cannot_take_a_players_sheet_behind_the_screen(fight, forged):
    lines = parsed(fight.exported())
    lines[7]["events"].insert(1, forged)
    (finding,) = audit(relink(lines))["findings"]
    assert "Only a new character" in finding["problem"]


def test_a_range_of_sheets_that_did_not_carry_over_is_pointed_to_as_well(table):
    table.given("new one --system dice", "add Orc1-2 hp=3 --npc", "remove Orc1-2", "end", "new --after one")
    table.refuses("reveal Orc1-2", "reveal Orc1 Orc2 --session one")
    table.refuses("reveal Orc1 --players", "only for looking")


def test_a_hidden_jaun_zuria_monster_has_its_wounds_for_damage(table):
    table.given("new --system zuria", "add Otsoa strength=2 --npc", "damage Otsoa 4 direct")
    assert table.when("state --players", "characters.Otsoa.damage") == 4
    assert table.when("state --players", "characters.Otsoa.marks", "characters.Otsoa.penalty") == (None, None)
