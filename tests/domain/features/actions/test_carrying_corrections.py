"""A correction reaches the hit points, and all that hangs on them."""

import pytest


@pytest.fixture
def fight(table):
    table.given(
        "new one --system d20 --seed x",
        'add Ana hp=20 ac=12 sword="attack d20+5; damage d8+3"',
        'add Bo hp=10 ac=12 slots=1/1 burst="spend slots; save dex vs 15; damage 2d6[fire] half"',
        'add Orc1-2 hp=15 ac=13 axe="attack d20+5; damage d12" --npc',
    )
    yield table
    assert table.when("verify", "findings") == table.when("verify --players", "findings") == []
    table.given("end", "reveal Orc1-2")
    assert table.when("verify --players", "findings", "unchecked_entries") == ([], [])


def hp(table, *names):
    return tuple(table.sheet(name, "stats.hp") for name in names)


def test_a_hit_amended_to_a_miss_lifts_whom_a_later_hit_felled(fight):
    fight.given("act Ana sword on Orc1 = 8 / 6", "act Ana sword on Orc1 = 15 / 4")
    fight.refuses("amend 5 act Ana sword -1 on Orc1", "--rejudge")
    reply = fight.when("amend 5 act Ana sword -1 on Orc1 --rejudge")
    assert {"who": "Orc1", "thing": "hp", "was": 0, "now": 8} in reply["sheets"]
    assert fight.sheet("Orc1", "down") is False
    fight.run("undo")
    assert fight.sheet("Orc1", "stats.hp", "down") == (0, True)


def test_whatif_shows_the_same_and_records_nothing(fight):
    fight.run("act Ana sword on Orc1 = 8 / 6")
    assert fight.when("whatif 5 act Ana sword -1 on Orc1", "changes.0.now.damage") is None
    assert fight.when("whatif --rule crits=off", "changes") == []
    assert hp(fight, "Orc1") == (6,)


def test_another_target_keeps_the_faces(fight):
    fight.given("act Ana sword on Orc1 = 8 / 6", "amend 5 act Ana sword on Orc2")
    assert hp(fight, "Orc1", "Orc2") == (15, 6)


def test_a_miss_that_now_hits_needs_its_damage_drawn_once(fight):
    fight.given("act Ana sword on Orc1 = 7")
    fight.refuses("ruling 5 success", "add --draw")
    fight.run("ruling 5 success --draw")
    [left] = hp(fight, "Orc1")
    assert 4 <= left <= 11
    fight.given("undo", "ruling 5 success")
    assert hp(fight, "Orc1") == (left,)


def test_a_forgotten_condition_changes_later_rolls(fight):
    fight.given("act Ana sword on Orc1 = 8 / 6", "act Orc1 axe on Ana = 6")
    fight.given("tag Orc1 shielded ac+=2 --after 4 --rejudge")
    assert hp(fight, "Orc1") == (15,)
    fight.refuses("tag Ana exposed ac-=2 --after 4 --rejudge", "add --draw")
    fight.run("tag Ana exposed ac-=2 --after 4 --rejudge --draw")
    assert hp(fight, "Ana") < (20,)


def test_a_ruling_is_on_one_targets_save(fight):
    fight.run("act Bo burst on Orc1-2 = 3 / 4 / 5 4")
    assert fight.when("ruling 5 success Orc2", "saves") == {"Orc1": "failure", "Orc2": "success"}
    assert hp(fight, "Orc1", "Orc2") == (6, 11)
    fight.refuses("ruling 5 success Ana", "no such roll")
    fight.run("undo")
    assert hp(fight, "Orc1", "Orc2") == (6, 6)


def test_a_resistance_given_late_reaches_the_damage(fight):
    fight.given("act Bo burst on Orc1 = 3 / 5 4", "set Orc1 resist=fire --after 4 --rejudge")
    assert hp(fight, "Orc1") == (11,)


def test_a_cost_that_can_no_longer_be_paid_refuses_the_correction(fight):
    fight.run("act Bo burst on Orc1 = 3 / 5 4")
    fight.refuses("spend Bo slots --after 4 --rejudge", "make entry 5 impossible")


def test_a_lost_spell_comes_back_with_all_that_it_gave(fight):
    fight.given("tag Ana blessed held by Bo attack+=2", "act Orc1 axe on Bo = 15 / 4", "answer Bo = 2")
    fight.given("act Ana sword on Orc1 = 6 / 5")
    assert hp(fight, "Orc1") == (15,)
    fight.run("ruling 6 failure")
    assert (hp(fight, "Bo", "Orc1"), fight.sheet("Ana", "tags")) == ((10, 7), {"blessed": None})
    assert "no longer counts" in fight.when("explain 7", "text")


def test_the_dead_get_up_when_the_blow_is_undone(fight):
    fight.given("initiative Ana=9 Bo=5", "act Orc1 axe on Bo = 15 / 10", "next", "answer = 1", "next", "next")
    fight.given("answer = 2")
    assert fight.sheet("Bo", "tags") == {"dead": None}
    fight.run("undo 6 --rejudge")
    assert fight.sheet("Bo", "stats.hp", "tags", "down") == (10, {}, False)
    assert fight.when("state", "calls", "turn") == ([], "Bo")


def test_a_tied_mark_counts_while_its_roll_holds(fight):
    fight.given("roll Ana d20 vs Orc1 ac = 13", "damage Orc1 4 --for 5", "tag Orc1 prone --for 5")
    fight.run("amend 5 roll Ana d20-1 vs Orc1 ac")
    assert fight.sheet("Orc1", "stats.hp", "tags") == (15, {})
    fight.run("ruling 5 success")
    assert fight.sheet("Orc1", "stats.hp", "tags") == (11, {"prone": None})
    fight.refuses("damage Orc1 4 --for 3", "--for takes an earlier roll")


def test_the_gm_is_told_of_someone_who_now_acts_while_down(fight):
    fight.given("act Ana sword on Orc1 = 8 / 6", "act Orc1 axe on Ana = 2")
    [warning] = fight.when("amend 5 act Ana sword damage+=6 on Orc1", "warnings")
    assert "If they did not act: undo 6" in warning
    assert fight.when("set Ana gold=1 --after 4 --rejudge", "warnings") == []


def test_one_undo_and_one_redo_move_a_whole_line(fight):
    fight.given("act Orc1-2 axe on Ana = 15 / 3 / 15 / 4", "undo")
    assert hp(fight, "Ana") == (20,)
    fight.run("redo")
    assert hp(fight, "Ana") == (13,)
    fight.run("undo 6")
    assert hp(fight, "Ana") == (17,)


def test_each_target_keeps_its_own_roll_when_another_is_amended_out_or_in(fight):
    fight.run("act Bo burst on Orc1-2 Ana = 1 / 20 / 5 / 3 4")
    assert fight.when("amend 5 act Bo burst on Ana Orc2", "saves") == {"Ana": "failure", "Orc2": "success"}
    assert hp(fight, "Orc1", "Orc2", "Ana") == (15, 12, 13)
    assert fight.when("amend 5 act Bo burst on Orc2 Orc1", "saves") == {"Orc2": "success", "Orc1": "failure"}
