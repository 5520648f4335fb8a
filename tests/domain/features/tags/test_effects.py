"""What a condition does to rolls, when it runs out, and what it calls for."""

import pytest


@pytest.fixture
def fight(table):
    table.given(
        "new --system d20",
        'add Ana Bo hp=30 ac=12 str=2 jab="attack d20; damage 2" shot="attack d20 ranged; damage 2"',
        'add Orc hp=30 ac=10 trip="save dex vs 10; tag prone" --npc',
        "initiative Ana=3 Bo=2 Orc=1",
    )
    return table


@pytest.mark.parametrize(
    ("tags", "line", "total"),
    [
        (["Ana poisoned"], "check Ana str = 15 5", 7),
        (["Ana poisoned"], "check Ana str adv = 15", 17),
        (["Ana poisoned", "Ana frightened", "Orc stunned"], "act Ana jab on Orc = 9", 9),
        (["Ana poisoned"], "roll Ana d20 vs Orc ac = 15 5", 5),
        (["Ana poisoned"], "act Orc trip on Ana = 15", 15),
        (["Orc prone"], "act Ana jab on Orc = 15 5", 15),
        (["Orc prone"], "act Ana shot on Orc = 15 5", 5),
        (["Orc prone"], "act Ana jab ranged on Orc = 15 5", 5),
        (["Orc invisible"], "act Ana jab on Orc = 15 5", 5),
        (["Ana restrained"], "act Orc trip on Ana = 15 5", 5),
        (["Ana blessed save+=d4", "Ana blessed save+=d4"], "act Orc trip on Ana = 15 3", 18),
        (["Ana strong str+=3 check-=1"], "check Ana str = 10", 14),
    ],
)
def test_a_condition_changes_the_rolls_that_it_names(fight, tags, line, total):
    fight.given(*(f"tag {each}" for each in tags))
    assert fight.when(line, "total") == total


def test_the_paralysed_fail_some_saves_unrolled_and_any_close_hit_is_critical(fight):
    fight.run("tag Bo paralyzed")
    assert "Bo dex: not rolled vs 10" in fight.when("act Orc trip on Bo", "text")
    fight.run("untag Bo prone")
    assert fight.when("act Ana jab on Bo = 12 2", "critical") is True
    assert fight.when("act Ana shot on Bo = 12 2", "critical") is False


def test_an_action_gives_no_condition_to_the_immune(fight):
    fight.given("set Ana immune=prone", "act Orc trip on Ana = 1")
    assert fight.sheet("Ana", "tags") == {}


def test_until_ends_as_that_turn_starts(fight):
    fight.given("tag Orc marked until Bo", "tag Orc dazed until Ana")
    fight.run("next")
    assert list(fight.sheet("Orc", "tags")) == ["dazed"]
    fight.given("next", "next")
    assert fight.sheet("Orc", "tags") == {}


@pytest.mark.parametrize(
    "ending", ["release Bo", "damage Bo 30", "tag Bo stunned", "remove Bo", "tag Bo other held by Bo"]
)
def test_a_held_condition_ends_for_all_its_bearers(fight, ending):
    fight.given("tag Ana Orc warded held by Bo", ending)
    assert (fight.sheet("Ana", "tags"), fight.sheet("Orc", "tags"), fight.when("state", "calls")) == ({}, {}, [])


@pytest.mark.parametrize(("damage", "face", "kept"), [(1, 10, True), (21, 9, False), (22, 10, False), (23, 11, True)])
def test_a_holder_saves_against_10_or_half_the_damage(fight, damage, face, kept):
    fight.given("tag Ana warded held by Bo", f"damage Bo {damage}", f"answer = {face}")
    assert bool(fight.sheet("Ana", "tags")) is kept


def test_steps_with_no_dice_happen_at_once(fight):
    fight.run('tag Bo bleeding each-turn="damage 2"')
    assert fight.when("next", "damages") == {"Bo": 2}


def test_a_call_can_be_skipped_and_goes_with_its_condition(fight):
    fight.given('tag Bo Orc burning each-turn="damage d6"', "next", "next")
    fight.refuses("answer", "Several rolls are waiting")
    fight.given("answer Bo skip", "untag Orc burning")
    assert (fight.when("state", "calls"), fight.sheet("Bo", "stats.hp")) == ([], 30)


def test_only_so_many_rolls_can_wait(fight):
    fight.given("tag Ana warded held by Bo", "set Bo hp=999/999", *["damage Bo 1"] * 100)
    fight.refuses("damage Bo 1", "At most 100 rolls")


@pytest.mark.parametrize(
    ("system", "line", "faces"),
    [("athkri", "check Ana", "2 4 6"), ("zuria", "check Ana", "+000"), ("simbran", "check Ana climb", "50")],
)
def test_a_game_with_its_own_rules_takes_plain_numbers(table, system, line, faces):
    table.given(f"new --system {system}", "add Ana climb=10")
    plain = table.when(f"{line} = {faces}", "total")
    table.run("tag Ana inspired check+=2")
    assert table.when(f"{line} = {faces}", "total") == plain + 2
    table.refuses("tag Ana blessed check+=d4", "would count for nothing")


def test_advantage_with_no_d20_names_its_condition(table):
    table.given("new --system 2d6", "add Ana", "tag Ana lucky check=adv")
    table.refuses("check Ana", "lucky gives adv, which needs a d20")
