"""A re-roll takes over an entry's result and consequences, and both rolls stay on record."""

import pytest

from support.seats import Seat
from support.table import under_rules_version


@pytest.fixture
def fight(table):
    table.given(
        "new one --system d20 --seed 1",
        'add Ana Bo hp=30 ac=12 luck=2/2 slots=1/1 sword="spend slots; attack d20+5; damage 2d6"',
        'add Orc hp=30 ac=12 fire="save dex vs 12; damage 2d6 half" --npc',
    )
    return table


def left(table, name, stat="hp"):
    return table.state()["characters"][name]["stats"][stat]


def check_audits(table):
    assert table.when("verify", "findings") == table.when("verify --players", "findings") == []


def test_a_miss_becomes_a_hit_and_the_action_is_paid_for_once(fight):
    fight.given("act Ana sword on Orc = 2")
    assert fight.when("reroll 4 spend luck = 15 / 3 4", "outcome", "damage", "reroll_of") == ("success", 7, 4)
    assert [left(fight, "Orc"), left(fight, "Ana", "slots"), left(fight, "Ana", "luck")] == [23, 0, 1]
    check_audits(fight)


def test_a_hit_that_misses_takes_its_damage_back_and_keeps_those_dice(fight):
    fight.given("act Ana sword on Orc = 15 / 3 4", "reroll 4 = 2")
    assert left(fight, "Orc") == 30
    assert fight.when("reroll 5 = 20 / 1 1", "damage") == 9
    check_audits(fight)


def test_only_the_dice_named_are_rolled_and_counted(fight):
    fight.given("act Ana sword on Orc = 15 / 1 4")
    assert fight.when("reroll 4 damage 1 = 6", "total", "damage") == (20, 10)
    assert {each["die"]: each["count"] for each in fight.when("stats", "groups")} == {"d6": 3, "d20": 1}


def test_each_reroll_is_paid_for_and_undo_gives_it_back(fight):
    fight.given("check Ana str vs 15 = 1", "reroll 4 spend luck = 2", "reroll 4 spend luck = 3")
    assert left(fight, "Ana", "luck") == 0
    fight.refuses("reroll 4 spend luck", "luck 0/2")
    fight.given("undo")
    assert left(fight, "Ana", "luck") == 1
    assert [each["entry"] for each in fight.when("log", "entries") if each["in_force"] and each.get("faces")][:1] == [5]
    fight.given("redo")
    assert left(fight, "Ana", "luck") == 0
    fight.given("undo --to 3")
    assert left(fight, "Ana", "luck") == 2
    fight.given("redo")
    assert left(fight, "Ana", "luck") == 0
    check_audits(fight)


def test_later_entries_follow_from_it(fight):
    fight.given("check Ana str vs 15 = 18", "damage Orc 9 --for 4", "heal Orc 5", "reroll 4 = 2")
    assert left(fight, "Orc") == 30
    fight.given("reroll 4 = 19")
    assert left(fight, "Orc") == 26
    fight.given("undo")
    assert left(fight, "Orc") == 30
    check_audits(fight)


def test_one_targets_save_is_rolled_again_at_their_own_cost(fight):
    fight.given("act Orc fire on Ana Bo = 2 / 3 / 4 4", "reroll 4 Bo spend luck = 19")
    assert [left(fight, "Ana"), left(fight, "Bo"), left(fight, "Ana", "luck"), left(fight, "Bo", "luck")] == [
        22,
        26,
        2,
        1,
    ]


def test_a_save_that_a_seat_made_stands_when_the_damage_is_rolled_again(fight):
    seat = Seat(fight, "Ana")
    fight.given("ask act Orc fire on Ana = 6 6")
    seat.play("answer = 19")
    fight.given("reroll 5 = 1 1")
    assert (left(fight, "Ana"), fight.state()["calls"]) == (29, [])
    check_audits(fight)


def test_it_can_be_amended_and_follows_an_earlier_amendment(fight):
    fight.given("set Ana str=1", "check Ana str vs 15 = 2", "reroll 5 = 13", "amend 4 set Ana str=2 --rejudge")
    assert fight.when("explain 6", "outcome") == "success"
    assert fight.when("amend 6 reroll 5 = 3", "total") == 5
    assert fight.when("amend 5 check Ana str +10 vs 15", "total") == 15
    check_audits(fight)


def test_the_audit_lists_it_apart_from_what_was_undone(fight):
    fight.given("check Ana str", "reroll 4", "check Bo str", "undo")
    report = fight.run("verify")
    assert [(each["entry"], each["replaced_by"]["entry"]) for each in report["rerolls"]] == [(4, 5)]
    assert ([each["entry"] for each in report["undone"]], report["rolls"]["voided"]) == ([6], 1)


def test_the_reroll_of_a_secret_is_secret(fight):
    fight.given("roll Ana d1000 --secret = 731", "reroll 4 = 732")
    assert "73" not in fight.text("log --players")
    check_audits(fight)


def test_a_call_stays_answered(fight):
    fight.given("ask check Ana str", "answer", "reroll 5")
    assert fight.state()["calls"] == []


@pytest.mark.parametrize(
    ("before", "line", "saying"),
    [
        (["note x"], "reroll 2", "no such dice"),
        (["roll 2d6"], "reroll 4 3", "from 1 to 2"),
        (["roll 2d6"], "reroll 4 1 1", "each die once"),
        (["roll 2d6!"], "reroll 4 1", "all together"),
        (["roll 2d6 = sum 7"], "reroll 4 1", "Only their sum"),
        (["roll 2d6"], "push 4", "cannot be pushed"),
        (["roll 2d6", "undo"], "reroll 4", "no such dice"),
        (["roll 2d6", "reroll 4"], "undo 4", "rolled again at entry 5"),
        (["roll 2d6"], "odds reroll 4", "whole roll"),
        (["act Orc fire on Ana Bo", "ruling 4 success Bo"], "reroll 4 Ana", "would be lost"),
        (["roll d6", *["reroll 4"] * 20], "reroll 4", "at most 20"),
    ],
)
def test_what_cannot_be_rolled_again_is_refused(fight, before, line, saying):
    fight.given(*before)
    fight.refuses(line, saying)


def test_cards_and_older_evenings_are_refused(table, tmp_path):
    table.given("new --system athkri", "add Ana", "check Ana")
    table.refuses("reroll 3", "no such dice")
    with under_rules_version(2, tmp_path / "old.db") as old:
        old.given("new --system dice", "roll d6")
        old.refuses("reroll 2", "newer rules")


def test_a_push_is_the_games_own_and_is_made_once(table):
    table.given("new --system sixes", "add Ana move=4", "check Ana move = 1 3 6 2")
    assert table.when("push 3 = 6 5", "faces", "total") == ([1, 6, 6, 5], 2)
    table.refuses("push 3", "only once")
    table.given("check Ana move = 1 1 6 6")
    table.refuses("push 5", "none to push")
    table.given("new --system d100", "add Ana spot=60", "check Ana spot = 100", "check Ana spot = 70")
    table.refuses("push 3", "only after: failure")
    assert table.when("push 4 = 12", "grade") == "extreme"


def test_a_seat_rolls_again_with_joint_dice_even_against_a_hidden_sheet(fight):
    seat = Seat(fight, "Ana")
    fight.given("ask act Ana sword on Orc")
    seat.play("answer = 2")
    replies = [seat.play("reroll spend luck") for _ in range(2)]
    assert [(each["source"], each["target"]) for each in replies] == [("joint", None)] * 2
    assert left(fight, "Orc") == 30 - replies[-1].get("damage", 0)
    seat.refused("reroll spend luck", "luck 0/2")
    check_audits(fight)


def test_a_seat_rolls_again_only_its_own_and_only_until_play_goes_on(fight):
    seat = Seat(fight, "Ana")
    fight.given("check Bo str", "check Ana str vs 10", "roll Ana d6 --secret")
    seat.refused("reroll 5", "no such dice")
    seat.refused("reroll 7", "no such dice")
    fight.given("damage Ana 3 --for 6")
    seat.refused("reroll 6", "Play has gone on")
