"""Lines that could write what the GM did not mean."""

import pytest

from support.seats import Seat
from support.table import under_rules_version


@pytest.fixture
def bo(table):
    table.given("new --system d20", "add Bo hp=20 stealthy=2 gold=5/10 slots=1/3")
    return table


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("set Bo stealth=5", "Type stealthy in full, or add --new"),
        ("set Bo stealth+=1", "type stealthy in full"),
        ("unset Bo stealth", "type stealthy in full"),
        ("spend Bo slot", "type slots in full"),
        ("rest Bo slot", "type slots in full"),
        ("set Bo gold-=8", "has gold 5/10, not enough to take 8"),
    ],
)
def test_a_write_never_goes_by_a_prefix_or_below_nothing(bo, line, saying):
    bo.refuses(line, saying)


def test_new_makes_the_shorter_name_a_stat_of_its_own(bo):
    bo.run("set Bo stealth=5 --new")
    assert bo.sheet("Bo", "stats.stealth", "stats.stealthy") == (5, 2)


def test_health_alone_stops_at_nothing(bo):
    bo.run("set Bo hp-=50")
    assert bo.sheet("Bo", "stats.hp", "down") == (0, True)


def test_an_overdraft_under_older_rules_still_stops_at_nothing():
    with under_rules_version(2, "older.db") as table:
        table.given("new --system dice", "add Bo gold=5/10", "set Bo gold-=8")
        assert table.sheet("Bo", "stats.gold") == 0


def test_a_capped_gain_says_what_was_really_added(bo):
    assert bo.when("set Bo gold+=8", "warnings") == ["Bo gains only 5 of 8, since gold stops at 10."]
    bo.given("damage Bo 3")
    assert bo.when("heal Bo 10", "text", "warnings") == (
        "Bo heals 3, hp 20/20",
        ["Bo gains only 3 of 10, since hp stops at 20."],
    )


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("damage Goblin 2 d6+1", 'type "Goblin 2"'),
        ("tag Goblin 2 prone", "2 is not a name"),
        ("damage Orc 3 d6", "type Orc3"),
        ("draw Goblin 2", 'type "Goblin 2"'),
        ("add Rat 1-3", "add Rat1-3"),
        ("add Rat x3", "add Rat1-3"),
        ("add V1-1000000", "at most 100 names"),
    ],
)
def test_a_number_beside_a_name_is_not_guessed_at(bo, line, saying):
    bo.given('add Goblin "Goblin 2" Orc Orc3 hp=30', "deck omens poker")
    bo.refuses(line, saying)


def test_a_number_that_can_only_be_the_amount_is_the_amount(bo):
    bo.run('add Goblin "Goblin 2" hp=30')
    assert bo.when("damage Goblin 2", "damages") == {"Goblin": 2}
    assert bo.when('damage "Goblin" 2 d6 = 3 4', "damages") == {"Goblin": 7}
    assert bo.when('damage "Goblin 2" d6 = 3', "damages") == {"Goblin 2": 3}


@pytest.fixture
def forest(table):
    table.given("new --system zuria", "add Malen Unai charisma=1", "add Wolf Fox intelligence=1 --npc")
    return table


@pytest.mark.parametrize(
    ("line", "totals"),
    [
        ("check Malen charisma vs Wolf intelligence language=5/5", [6, 1]),
        ("check Wolf intelligence language=5/5 vs Malen charisma", [1, 6]),
        ("attack Wolf language=5/5 vs Malen", [0, 5]),
        ("initiative Malen Wolf language=5/5", [5, 0]),
    ],
)
def test_the_answers_go_to_the_one_pupil_in_the_roll(forest, line, totals):
    assert [side["total"] for side in forest.when(f"{line} = 0000 / 0000", "sides")] == totals
    assert forest.sheet("Malen", "help") == 2


@pytest.mark.parametrize(
    "line",
    [
        "language Wolf 5/5",
        "check Wolf language=5/5 vs Fox",
        "initiative Malen Unai Wolf language=5/5",
        "check Malen language=1/5 vs Wolf language=5/5",
    ],
)
def test_the_gms_character_answers_no_questions(forest, line):
    forest.refuses(line, "Wolf is the GM's, and answers no questions")


def test_a_seat_earns_a_point_only_on_a_roll_that_the_gm_called(forest):
    malen = Seat(forest, "Malen")
    assert malen.play("check hinder=1 = 0000")["total"] == -1
    assert forest.sheet("Malen", "help") == 1
    forest.run("ask check Malen")
    malen.play("answer hinder=1")
    assert forest.sheet("Malen", "help") == 2
    assert forest.when("verify --players", "findings") == []


def test_answer_all_leaves_seated_players_their_own_rolls(bo):
    bo.run("add Ana")
    Seat(bo, "Ana")
    bo.run("ask roll party d20")
    reply = bo.run("answer all = 7")
    assert (reply["who"], reply["total"], "Ana" in reply["warnings"][0]) == ("Bo", 7, True)
    bo.refuses("answer all", "Seated players roll for themselves: Ana")
    assert bo.when("answer Ana", "who") == "Ana"
