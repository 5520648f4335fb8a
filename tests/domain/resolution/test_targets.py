import csv
import io
from fractions import Fraction
from itertools import product

import pytest

from support.table import under_rules_version


@pytest.fixture
def party(table):
    table.given("new --system dice --rule natural=20/1", "add Ana str=3 climb=45", "add Goblin ac=13 dex=2 --npc")
    return table


@pytest.mark.parametrize(
    ("line", "target", "outcome", "margin"),
    [
        ("d20+5 dc 15 = 10", 15, "success", 0),
        ("d20+5 vs DC 15 = 9", 15, "failure", -1),
        ("d20+5 vs Goblin ac = 8", 13, "success", 0),
        ("d20+5 vs gob ac+2 = 8", 15, "failure", -2),
        ("d20 vs Goblin 10+@dex = 12", 12, "success", 0),
        ("d20 vs @str = 2", 3, "failure", -1),
        ("d100 under 45 = 46", 45, "failure", -1),
        ("d100 under @climb = 45", 45, "success", 0),
        ("d100 under climb+10 = 50", 55, "success", 5),
        ("d100 under @climb/2 = 23", 22, "failure", -1),
        ("2d6 vs 7/10 = 3 3", 7, "failure", -1),
        ("2d6 vs 7/10 = 3 4", 7, "partial", 0),
        ("2d6 vs 7/10 = 5 4", 7, "partial", 2),
        ("2d6 vs 7/10 = 5 5", 7, "success", 3),
    ],
)
def test_a_total_is_judged_against_its_target(party, line, target, outcome, margin):
    assert party.when(f"roll Ana {line}", "target", "outcome", "margin") == (target, outcome, margin)
    assert party.when("verify", "ok")


@pytest.mark.parametrize(
    ("line", "total", "critical", "fumble"),
    [
        ("d20+5 adv = 3 20", 25, True, False),
        ("dis 1d20+5 = 20 1", 6, False, True),
        ("d20 vs 5 adv dis = 7", 7, False, False),
        ("d4+d20+d20 adv = 1 4 9 20", 30, False, False),
        ("d20[hit on head] adv = 1 2", 2, False, False),
        ("d20 with advantage = 1 2", 2, False, False),
        ("d20 = 20", 20, True, False),
        ("d100 = 20", 20, False, False),
    ],
)
def test_the_first_kept_d20_is_the_natural_one(party, line, total, critical, fumble):
    assert party.when(f"roll Ana {line}", "total", "critical", "fumble") == (total, critical, fumble)


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("roll Ana d20 vs Goblin", "vs Goblin STAT"),
        ("roll Ana d20 vs Goblin wis", "Goblin has no wis"),
        ("roll Ana d20 vs Gobiln ac", "Did you mean Goblin?"),
        ("roll Ana d20 vs Goblin ac +2", "ac+2"),
        ("roll Ana d20 vs ac 15", "Type vs 15"),
        ("roll Ana d20 vs 10/7", "Bands rise"),
        ("roll Ana d20 under 7/10", "Bands go with vs"),
        ("roll Ana d20 vs 5 under 9", "one target"),
        ("roll Ana d20 vs d6+@str", "no dice"),
        ("roll Ana d20 under", "a number after under"),
        ("roll d100 under @climb", "needs a sheet"),
        ("roll Ana 2d6 adv", "3d6kh2"),
        ("rule natural=1/20", "natural=20/1"),
        ("rule natural=20", "natural=20/1"),
    ],
)
def test_a_bad_line_says_what_to_type(party, line, saying):
    party.refuses(line, saying)


def test_a_target_from_a_sheet_is_named_and_judged_again(party):
    assert "vs 13 (Goblin ac), success" in party.when("roll Ana d20 vs Goblin ac = 13", "text")
    assert "ac, from entry 3" in party.when("explain 4", "explanation.target.0")
    party.given("amend 3 add Goblin ac=14 --npc --rejudge")
    assert party.when("explain 4", "target", "outcome", "target_of") == (14, "failure", "Goblin")
    assert party.when("verify --players", "ok")


def test_a_character_keeps_a_name_that_is_now_a_word_of_the_roll(table):
    table.given("new --system dice", "add Dc Adv On Under dc=9", "table loot 1-4:coins 5-6:gem")
    for name in ("Dc", "Adv", "On", "Under"):
        assert table.when(f"roll {name} d20 vs {name} dc = 9", "who", "outcome") == (name, "success")
    assert table.when("roll on loot = 5", "who", "result") == ("gm", "gem")
    assert table.when("roll On on loot = 5", "who") == "On"


def test_a_sum_that_hides_the_d20_is_warned_of(party):
    assert "neither a critical" in party.when("roll d20+d4 = sum 24", "warnings.0")


def test_a_ruling_can_be_partial(party):
    party.given("roll Ana 2d6 vs 7/10 = 1 1", "ruling 4 partial")
    assert party.when("explain 4", "outcome") == "partial"
    assert 'class="verdict partial"' in party.exported("--format html")
    party.given("undo")
    assert party.when("explain 4", "outcome") == "failure"


def test_the_exports_say_which_way_a_target_points(party):
    party.given("roll Ana d100 under @climb = 45", "roll Ana 2d6 vs 7/10 = 4 4")
    under, bands = csv.DictReader(io.StringIO(party.exported("--format csv")))
    assert (under["comparison"], under["target_from"]) == ("under", "Ana climb")
    assert (bands["outcome"], bands["success_at"]) == ("partial", "10")
    assert "under 45 (climb)" in party.exported("--format html")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("d100 under @climb", {"success": "9/20", "critical": "0"}),
        ("2d6+1 vs 7/10", {"success": "5/18", "partial": "4/9"}),
        ("d6! under 7", {"success": "31/36"}),
        ("d20+5 adv vs Goblin ac", {"success": "351/400", "critical": "39/400", "fumble": "1/400"}),
        ("d20ro1+8d6!", {"critical": "21/400", "fumble": "1/400"}),
    ],
)
def test_odds_are_exact(party, line, expected):
    assert expected.items() <= party.when(f"odds roll Ana {line}").items()


def test_the_odds_of_a_natural_among_several_kept_dice_agree_with_counting(party):
    party.given("rule natural=19/2")
    firsts = [(b if a < b and a < c else a) for a, b, c in product(range(1, 21), repeat=3)]
    expected = (Fraction(sum(face >= 19 for face in firsts), 8000), Fraction(sum(face <= 2 for face in firsts), 8000))
    assert party.when("odds 3d20kh2", "critical", "fumble") == tuple(map(str, expected))


def test_a_released_session_takes_only_what_the_release_can_read(tmp_path):
    with under_rules_version(1, tmp_path / "old.db") as table:
        table.given("new --system dice", "add Ana ac=3")
        result = table.when("roll Ana d20+1 adv dc 9 = 3 8", "events.1.data")
        assert result["label"] == "2d20kh+1"
        assert result.keys() == {"roll", "label", "side", "rule", "target", "outcome"}
        for line in ("roll d6 under 3", "roll d6 vs 3/5", "roll d6 vs Ana ac", "ruling 3 partial", "table a 1:b"):
            table.refuses(line, "newer rules")
        table.refuses("rule natural=20/1", "newer rules")
