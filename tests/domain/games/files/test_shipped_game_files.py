import subprocess
import sys
from fractions import Fraction

import icepool
import pytest
from icepool import d

import rollbook
from rollbook.domain.games.files.usage import SYSTEMS
from rollbook.infrastructure.application import looking

FUDGE = icepool.Die([-1, 0, 1])


def start(table, system):
    table.given(f"new first --system {system}", "add Ana might=4 wits=2 luck=0 hp=9", "add Bo might=6 wits=4")
    return table


@pytest.mark.parametrize(
    ("system", "line", "total", "target", "outcome"),
    [
        ("d20", "might wits -1:dark vs 15 = 10", 15, 15, "success"),
        ("d20", "might adv +1 dc 15 = 3 9", 14, 15, "failure"),
        ("d20", "dis might vs Bo might = 3 9", 7, 6, "success"),
        ("d20", "might +1d4 vs 10 = 3 4", 11, 10, "success"),
        ("d20", "= 7", 7, None, None),
        ("2d6", "wits = 2 3", 7, 7, "partial"),
        ("2d6", "wits +3 = 2 3", 10, 7, "success"),
        ("2d6", "wits vs 8 = 2 3", 7, 8, "failure"),
        ("d100", "might +40 = 44", 44, 44, "success"),
        ("d100", "might +40 under (@stat+@mod)/2 = 23", 23, 22, "failure"),
        ("fate", "might vs 4 = +--0", 3, 4, "failure"),
        ("pool", "wits +1 = 2 6 3", 6, 4, "success"),
        ("pool", "luck = 6 4", 4, 4, "partial"),
        ("pool", "wits -3 = 6 3", 3, 4, "failure"),
        ("wild", "might -2 = 4 1 3", 3, 4, "failure"),
    ],
)
def test_a_check_rolls_the_games_dice(table, system, line, total, target, outcome):
    assert start(table, system).when(f"check Ana {line}", "total", "target", "outcome") == (total, target, outcome)


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_game_plays_and_its_exports_verify(table, system):
    start(table, system).given("check Ana might +1:help", "check party wits", "check Bo might --times 2 --secret")
    table.given("undo", "redo", "check Ana might", "amend 11 check Ana might -1", "end", "new --after first")
    table.given("check Ana might")
    assert table.when("state", "system") == system
    assert table.when("verify --campaign", "ok")
    for gm in (False, True):
        table.export(f"{gm}.jsonl", gm=gm)
        assert rollbook.verify(f"{gm}.jsonl")["ok"]


@pytest.mark.parametrize(
    ("system", "line", "total", "success_at"),
    [
        ("d20", "might -1 adv vs 15", icepool.highest(d(20), d(20)) + 3, 15),
        ("2d6", "wits", 2 @ d(6) + 2, 10),
        ("d100", "might +30", -d(100), -34),
        ("fate", "might vs 5", 4 @ FUDGE + 4, 6),
        ("pool", "wits +1", d(6).highest(3, 1), 6),
        ("pool", "luck", d(6).lowest(2, 1), 6),
        ("wild", "might -4", icepool.highest(d(4).explode(depth=4), d(6).explode(depth=4)) - 4, 4),
    ],
)
def test_the_odds_agree_with_icepool(table, system, line, total, success_at):
    odds = start(table, system).when(f"odds check Ana {line}")
    assert Fraction(odds["success"]) == total.probability(">=", success_at)
    if system in ("2d6", "pool"):
        partial_at = {"2d6": 7, "pool": 4}[system]
        assert Fraction(odds["partial"]) == total.probability(">=", partial_at) - Fraction(odds["success"])


def test_d20_has_naturals_health_and_initiative(table):
    assert start(table, "d20").when("check Ana might vs 30 = 20", "critical", "outcome") == (True, "failure")
    assert table.when("initiative = 3 / 9", "order") == ["Bo", "Ana"]
    table.given("damage Ana 9")
    assert table.sheet("Ana", "down")


def test_wild_deals_initiative_from_its_deck(table):
    assert start(table, "wild").when("initiative = Kh / joker", "order") == ["Bo", "Ana"]
    assert table.when("state", "decks.action.left") == 52


def test_a_saved_roll_replaces_the_dice_and_a_saved_sum_is_a_stat(table):
    start(table, "2d6").given("set Ana sword=3d6kh2+@might sneak=@wits+@might")
    assert table.when("check Ana sword -1 = 1 2 3", "total", "outcome") == (8, "partial")
    assert table.when("check Ana sneak = 1 2", "total") == 9


def test_the_forgotten_advantage_keeps_its_die(table):
    first = start(table, "d20").when("check Ana might vs 10", "faces")
    assert table.when("amend 4 check Ana might adv vs 10 --draw", "faces")[:1] == first


def test_a_corrected_stat_is_read_again(table):
    start(table, "d100").given("set Ana might=40", "check Ana might = 45", "amend 4 set Ana might=50 --rejudge")
    assert table.when("explain 5", "outcome") == "success"


@pytest.mark.parametrize(
    ("system", "shown"),
    [
        ("d20", ["+4 might, from entry 2", "+2 wits, from entry 2", "-1 dark"]),
        ("d100", ["+4 might, from entry 2", "+2 wits, from entry 2", "-1 dark"]),
        ("pool", ["(4[might]+2[wits]-1[dark])d6kh"]),
    ],
)
def test_explain_shows_each_stat_and_modifier(table, system, shown):
    start(table, system).given("check Ana might wits -1:dark")
    assert [part for part in shown if part not in table.text("explain 4")] == []


@pytest.mark.parametrize("system", ["d20", "d100", "wild"])
def test_no_label_holds_a_number_from_the_sheet(table, system):
    start(table, system).given("set Ana might=7319", "check Ana might")
    result = table.ledger.facts(5)[-1]
    assert "7319" not in result.label + result.target_label + "".join(term.label for term in result.side.terms)


@pytest.mark.parametrize(
    ("system", "line", "saying"),
    [
        ("d20", "check Ana mihgt", "Did you mean might?"),
        ("d20", "check Ana 2d6", "use roll"),
        ("d20", "check Ana might vs 3 under 4", "one target"),
        ("2d6", "check Ana might adv", "needs a single d20"),
        ("d100", "check Ana", "needs a stat"),
        ("d100", "check Ana might +5 under 30", "count for nothing"),
        ("wild", "check Ana", "needs a stat"),
    ],
)
def test_a_bad_check_says_what_to_type(table, system, line, saying):
    start(table, system).refuses(line, saying)


def test_tab_offers_stats_and_saved_rolls(table):
    start(table, "d20").given("set Ana sword=d20+2")
    assert {"might", "sword", "adv"} <= set(looking.next_words(table.app, table._workspace.access(), "check ana "))


def test_a_recorded_session_reads_no_game_file(table, tmp_path):
    start(table, "d20")
    code = (
        "import sys, rollbook; rollbook.open_book(sys.argv[1]).run('check Ana might');"
        "print('rollbook.domain.games.files.reading' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code, str(tmp_path / "book.db")], capture_output=True, check=True)
    assert done.stdout.strip() == b"False"
