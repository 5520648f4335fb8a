"""Forgotten dice (`amend --draw`) and forgotten lines (`--after`)."""

import pytest

from rollbook import Refusal
from support.table import under_rules_version


@pytest.fixture
def game(table):
    table.given("new --system dice --rule health=hp --seed x", "add Ana hp=10 str=1 slots=1/2", "add Orc hp=7 --npc")
    return table


def passes(table):
    return table.when("verify", "findings") == table.when("verify --players", "findings") == []


@pytest.mark.parametrize(
    "line", ["amend 4 roll Ana d20+d4 --draw", "amend 4 --draw roll Ana d20+d4", 'amend 4 "roll Ana d20+d4" --draw']
)
def test_draw_keeps_the_recorded_face_and_generates_the_missing_one(game, line):
    (first,) = game.when("roll Ana d20", "faces")
    kept, added = game.when(line, "faces")
    assert (kept, 1 <= added <= 4) == (first, True)
    assert game.when("verify --players", "amendments.0.drew")
    assert len(game.when("explain 4", "explanation.faces")) == 2
    game.run("end")
    assert passes(game)


def test_without_draw_the_refusal_offers_it(game):
    game.run("roll Ana d20")
    game.refuses("amend 4 roll Ana d20 adv", "--draw")
    game.refuses("amend 4 roll Ana d20+1 --draw", "lacks no face")


def test_amending_again_cannot_fish_for_a_better_face(game):
    game.run("roll Ana d20")
    faces = game.when("amend 4 roll Ana d20+d100 --draw", "faces")
    game.run("amend 4 roll Ana d20")
    assert game.when("amend 4 roll Ana d20+d100+1", "faces") == faces


def test_the_new_faces_use_a_counter(game):
    game.given("roll Ana d20", "amend 4 roll Ana d20 adv --draw", "roll Ana d20")
    assert "counter 2" in game.when("explain 6", "explanation.faces.0")


def test_a_forgotten_line_takes_its_place_and_later_entries_are_judged_again(game):
    game.run("roll Ana d20+@str vs 12 = 10")
    game.refuses("set Ana str=3 --after 3", "--rejudge")
    assert game.when("set Ana str=3 --after 3 --rejudge", "changes.0.now.outcome") == "success"
    assert game.when("explain 5", "text") == "after entry 3: Ana now has str=3; judged again: entry 4"
    assert [each["entry"] for each in game.when("verify", "forgotten")] == [5]
    assert passes(game)


def test_a_forgotten_line_that_makes_a_later_one_impossible_is_refused(game):
    game.run("spend Ana slots")
    game.refuses("spend Ana slots --after 3 --rejudge", "entry 4 impossible")


def test_undoing_a_forgotten_line_puts_the_later_ones_back(game):
    game.given("damage Orc 4", "damage Orc 3 --after 3 --rejudge")
    assert game.sheet("Orc", "down")
    game.run("undo")
    assert game.sheet("Orc", "stats.hp", "down") == (3, False)
    assert passes(game)


def test_an_older_session_takes_neither(tmp_path):
    with under_rules_version(1, tmp_path / "old.db") as table:
        table.given("new --system dice", "add Ana", "roll Ana d20")
        table.refuses("amend 3 roll Ana 2d20 --draw", "new --after")
        table.refuses("damage Ana 2 --after 2", "new --after")


@pytest.mark.parametrize(
    ("line", "advice", "not_advice"),
    [
        ("amend 3 roll Ana d20+d4", "add --draw", "Undo it"),
        ("amend 3 roll Ana 2d20", "add --draw", "never draws"),
        ("amend 3 roll Ana d6", "Undo it", "--draw"),
        ("whatif 3 roll Ana d20+d4", "another kind", "--draw"),
    ],
)
def test_draw_is_offered_only_where_it_would_work_and_then_alone(table, line, advice, not_advice):
    table.given("new --system dice", "add Ana", "roll Ana d20")
    with pytest.raises(Refusal, match=advice) as refusal:
        table.run(line)
    assert not_advice not in str(refusal.value)
