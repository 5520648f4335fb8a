"""The shipped games' grades, checked against their rules, and all that goes by a grade."""

import csv
import io

import pytest

from support.seats import Seat

SHEETS = {
    "d100": "spot=60 ride=40 master=105",
    "pool": "prowl=2 sway=0",
    "fate": "fight=3",
    "wild": "shooting=d8 parry=5",
    "degrees": "reflex=7",
    "challenge": "edge=2",
    "duality": "agility=1",
    "sixes": "move=3",
}


def start(table, system):
    table.given(f"new --system {system} --seed 1", f"add Ana Bo {SHEETS[system]}", f"add Orc {SHEETS[system]} --npc")
    return table


@pytest.mark.parametrize(
    ("system", "line", "grade", "outcome"),
    [
        ("d100", "Ana spot = 1", "critical", "success"),
        ("d100", "Ana spot = 13", "hard", "success"),
        ("d100", "Ana spot = 31", "success", "success"),
        ("d100", "Ana spot = 61", "failure", "failure"),
        ("d100", "Ana master = 99", "success", "success"),
        ("d100", "Ana master = 100", "fumble", "failure"),
        ("d100", "Ana ride +10 = 96", "failure", "failure"),
        ("d100", "Ana spot bonus = 00 30 0", "hard", "success"),
        ("d100", "Ana spot penalty = 00 30 0", "fumble", "failure"),
        ("d100", "Ana spot penalty penalty = 00 10 70 1", "failure", "failure"),
        ("d100", "Ana spot bonus penalty = 12", "extreme", "success"),
        ("d100", "Ana spot adv = 90 10 2", "extreme", "success"),
        ("d100", "Ana spot vs 50 = 70", None, "success"),
        ("d100", "Ana spot vs Bo ride = 30 / 40", "hard", "success"),
        ("d100", "Ana spot vs Bo ride = 31 / 20", "failure", "failure"),
        ("d100", "Ana spot vs Bo ride = 60 / 21", "success", "success"),
        ("d100", "Ana ride vs Bo spot = 21 / 60", "failure", "failure"),
        ("d100", "Ana spot vs Bo spot = 40 / 50", "success", "partial"),
        ("d100", "Ana spot vs Bo spot = 70 / 100", "failure", "failure"),
        ("pool", "Ana prowl = 6 5", "success", "success"),
        ("pool", "Ana prowl = 4 1", "partial", "partial"),
        ("pool", "Ana prowl +1 = 6 1 6", "critical", "success"),
        ("pool", "Ana prowl -2 = 6 6", "success", "success"),
        ("pool", "Ana prowl vs 5 = 5 5", None, "success"),
        ("fate", "Ana fight vs 4 = 0000", "failure", "failure"),
        ("fate", "Ana fight vs 1 = 0000", "success", "success"),
        ("fate", "Ana stealth vs 0 = 0000", "tie", "partial"),
        ("fate", "Ana fight vs Bo athletics = 0000 / 0000", "style", "success"),
        ("fate", "Ana fight vs Bo fight +1 = +000 / 0000", "tie", "partial"),
        ("fate", "Ana fight vs Bo @fight = +000", "success", "success"),
        ("fate", "Ana fight = ++++", None, None),
        ("wild", "Ana shooting = 7 2", "success", "success"),
        ("wild", "Ana shooting = 1 6 2", "raise", "success"),
        ("wild", "Ana boating = 3 5", "failure", "failure"),
        ("wild", "Ana boating = 4 2 5", "success", "success"),
        ("wild", "Orc shooting = 1", "failure", "failure"),
        ("wild", "Orc boating = 4 2", "success", "success"),
        ("wild", "Ana shooting vs Bo parry = 5 1", "success", "success"),
        ("wild", "Ana shooting vs Bo shooting = 5 1 / 5 1", "failure", "failure"),
        ("wild", "Ana shooting vs Bo shooting = 3 1 / 1 2", "failure", "failure"),
        ("wild", "Ana shooting vs Orc shooting = 6 1 / 2", "raise", "success"),
        ("degrees", "Ana reflex vs 19 = 2", "fumble", "failure"),
        ("degrees", "Ana reflex vs 18 = 2", "failure", "failure"),
        ("degrees", "Ana reflex vs 8 = 1", "failure", "failure"),
        ("degrees", "Ana reflex vs -2 = 1", "success", "success"),
        ("degrees", "Ana reflex vs 37 = 20", "failure", "failure"),
        ("degrees", "Ana reflex adv vs 20 = 1 20", "critical", "success"),
        ("degrees", "Ana flat vs 5 = 20", None, "success"),
        ("challenge", "Ana edge = 4 5 5", "strong", "success"),
        ("challenge", "Ana edge +d4 = 1 4 6 9", "weak", "partial"),
        ("challenge", "Ana progress +7 = 7 8", "miss", "failure"),
        ("duality", "Ana agility vs 15 = 9 5", "success-hope", "success"),
        ("duality", "Ana agility vs 15 = 8 5", "failure-hope", "failure"),
        ("duality", "Ana agility +d6 vs 15 = 3 4 4", "failure-fear", "failure"),
        ("duality", "Ana agility = 3 3", "critical", "success"),
        ("duality", "Orc agility vs 15 = 14", None, "success"),
        ("sixes", "Ana move = 6 1 1", "success", "success"),
        ("sixes", "Ana move -5 = 6", "success", "success"),
        ("sixes", "Ana move vs Bo move = 6 1 1 / 6 2 2", "failure", "failure"),
    ],
)
def test_a_check_has_its_games_grade(table, system, line, grade, outcome):
    reply = start(table, system).run(f"check {line}")
    assert (reply.get("grade"), reply["outcome"]) == (grade, outcome)
    assert table.when("verify", "ok") and table.when("verify --players", "ok")


@pytest.mark.parametrize(
    ("system", "line", "saying"),
    [
        ("d100", "check Ana spot bonus bonus bonus", "at most 2"),
        ("d100", "check Ana spot bonus = 75 20 4", "tens die"),
        ("d100", "check Ana spot vs Ana ride", "two sides"),
        ("wild", "check Ana shootng", "Did you mean shooting?"),
        ("fate", "check Ana juggling", "has no juggling"),
        ("challenge", "check Ana edge vs 5", "own dice to beat"),
        ("degrees", 'set Ana x="attack d20; tag prone if critcal"', "Did you mean critical?"),
        ("degrees", 'set Ana x="damage d6 critical=double"', "before it"),
        ("degrees", 'set Ana x="attack d20; damage d6 critical=treble"', "not a share"),
    ],
)
def test_a_slip_is_refused(table, system, line, saying):
    start(table, system).refuses(line, saying)


def test_a_wild_card_among_the_gms_gets_the_wild_die(table):
    start(table, "wild").given("set Orc wildcard=1")
    assert table.when("check Orc shooting = 1 1", "grade") == "fumble"


def test_a_stat_may_be_called_nearly_like_a_usual_skill(table):
    start(table, "fate").given("set Ana might=2")
    assert table.when("check Ana might vs 2 = 0000", "grade") == "tie"


def test_a_match_is_flagged(table):
    assert start(table, "challenge").when("check Ana edge = 4 5 5", "flags") == ["match"]
    assert "flags" not in table.run("check Ana edge = 4 5 4")
    assert "vs 5 and 5, success (strong, match)" in table.text("log")


@pytest.fixture
def four(table):
    ball = "save reflex vs 15; damage 2d6[fire] half; tag prone if fumble; heal 1 if critical"
    table.given(
        "new --system degrees --seed 1",
        'add Ana Bo Cy Di reflex=5 ac=12 hp=40/50 sword="attack d20+5; damage d8+2; tag bleeding if critical"',
        f'add Mage ac=12 hp=50 ball="{ball}" --npc',
    )
    return table


def test_a_save_deals_nothing_half_all_or_double(four):
    reply = four.run("act Mage ball on party = 20 / 10 / 9 / 1 / 4 5")
    assert reply["damages"] == {"Bo": 4, "Cy": 9, "Di": 18}
    assert reply["grades"] == {"Ana": "critical", "Bo": "success", "Cy": "failure", "Di": "fumble"}
    assert (
        four.state()["characters"]["Ana"]["stats"]["hp"],
        four.state()["characters"]["Cy"]["tags"],
        [*four.state()["characters"]["Di"]["tags"]],
    ) == (
        41,
        {},
        ["prone"],
    )


def test_a_seats_own_save_takes_its_share(four):
    seat = Seat(four, "Ana")
    four.given("ask act Mage ball on Ana = 4 5")
    assert seat.play("answer = 1")["damage"] == 18
    assert "prone" in four.state()["characters"]["Ana"]["tags"]


def test_a_critical_hit_doubles_the_total_and_not_the_dice(four):
    assert four.when("act Ana sword on Bo = 17 / 3", "grade", "damage") == ("critical", 10)
    assert "bleeding" in four.state()["characters"]["Bo"]["tags"]


def test_a_step_can_go_by_the_outcome_where_there_are_no_grades(table):
    table.given(
        "new --system d20", 'add Ana Bo ac=10 hp=20 x="attack d20; damage d4 failure=half; tag hurt if critical"'
    )
    assert table.when("act Ana x on Bo = 5 / 4", "damage") == 2
    table.given("act Ana x on Bo = 15 / 4")
    assert table.state()["characters"]["Bo"]["tags"] == {}
    table.given("act Ana x on Bo = 20 / 1 1")
    assert "hurt" in table.state()["characters"]["Bo"]["tags"]


def test_a_step_can_make_the_games_own_check(table):
    start(table, "d100").given('set Ana gun="check spot; damage d6 extreme=double"', "set Bo hp=20")
    assert table.when("act Ana gun on Bo = 12 / 4", "grade", "damage") == ("extreme", 8)
    assert "damage" not in table.run("act Ana gun on Bo = 70")


def test_a_ruling_gives_a_grade_with_its_consequences(four):
    four.given("act Mage ball on Ana Bo = 10 / 10 / 4 5", "ruling 4 fumble Bo", "ruling 4 critical Ana")
    assert [four.state()["characters"][name]["stats"]["hp"] for name in ("Ana", "Bo")] == [41, 22]
    four.refuses("ruling 4 raise", "not a ruling")
    four.given("undo", "undo")
    assert [four.state()["characters"][name]["stats"]["hp"] for name in ("Ana", "Bo")] == [36, 36]
    assert four.when("verify --players", "ok")


def test_a_ruling_of_an_outcome_keeps_hope_and_fear(table):
    start(table, "duality").given("check Ana agility vs 15 = 8 5")
    assert table.when("ruling 4 success", "grade") == "success-hope"


def test_a_correction_that_changes_only_a_grade_asks_first(table):
    start(table, "fate").given("set Ana fight=4", "check Ana fight vs 1 = 0000")
    table.refuses("undo 4", "grade with style -> success")


def test_players_do_not_learn_the_grade_of_a_roll_on_a_hidden_sheet(table):
    start(table, "d100").given("check Orc spot = 12", "check Ana spot vs Orc spot = 50 / 12")
    seen = table.text("log --players") + table.exported("--format jsonl") + table.text("stats --players")
    assert "extreme" in table.text("log") and "extreme" not in seen.partition("file.game.defined")[0]
    assert all("grade" not in entry for entry in table.when("log --players", "entries"))
    table.given("reveal Orc")
    assert "extreme" in table.text("log --players")


def test_the_exports_and_luck_know_grades(table):
    start(table, "d100").given("check Ana spot = 12 # the lock", "check Ana spot = 10", "reroll 5 = 100")
    assert table.when("stats", "grades") == {"Ana": {"extreme": 2, "fumble": 1}}
    rows = list(csv.DictReader(io.StringIO(table.exported("--format csv"))))
    assert [(row["grade"], row["reroll_of"]) for row in rows if row["grade"]] == [
        ("extreme", ""),
        ("fumble", "5"),
        ("extreme", ""),
    ]
    assert all(
        "success (extreme)" in table.exported(f"--format {name}").replace("\\", "")
        for name in ("html", "markdown", "html --story")
    )
