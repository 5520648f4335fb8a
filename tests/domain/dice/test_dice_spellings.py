from fractions import Fraction

import icepool
import pytest

from rollbook import Refusal
from rollbook.domain.chance.chance import Chance, OnRecord
from rollbook.domain.kernel.value import replace
from rollbook.domain.table.commands import Roll
from rollbook.domain.table.decide import decide
from rollbook.domain.table.results import last_result
from support.table import under_rules_version

D66 = icepool.d(6) * 10 + icepool.d(6)


@pytest.fixture
def old(tmp_path):
    with under_rules_version(1, tmp_path / "old.db") as book:
        book.given("new --system dice")
        yield book


@pytest.fixture
def new(table):
    table.given("new --system dice")
    return table


@pytest.fixture(params=["old", "new"])
def either(request):
    return request.getfixturevalue(request.param)


def warnings(table, line):
    return table.when(line).get("warnings", [])


@pytest.mark.parametrize(
    ("typed", "stored", "total"),
    [
        ("4d6k3 = 1 2 3 4", "4d6kh3", 9),
        ("2d20K+1 = 3 9", "2d20Kh+1", 10),
        ("2d6rr1 = 1 2 3", "2d6r1", 5),
        ("3W20 = 1 2 3", "3d20", 6),
        ("W20 = 7", "d20", 7),
        ("к6 = 4", "d6", 4),
        ("2Д6+1 = 4 4", "2d6+1", 9),
        ("２ｄ６＋１ ＝ ３ ４", "2d6+1", 8),
        ("/r 1d20 + 3[w2 rr] = 5", "1d20 + 3[w2 rr]", 8),
        ("[[1d20+3[STR]]] = 5", "1d20+3[STR]", 8),
        ("1d20+[[1d4]] = 5 2", "1d20+(1d4)", 7),
    ],
)
def test_another_spelling_is_stored_as_ours(either, typed, stored, total):
    assert either.when(f"roll {typed}", "total") == total
    assert either.ledger.said(2).command.expression == stored


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("1d20cs>20+3 vs 14 = 15", "type 1d20+3"),
        ("1d20cs>20 + 3[STR] + 2[PROF]", "type 1d20 + 3[STR] + 2[PROF]"),
        ("1d20cs>20cf<1+3", ": 1d20+3"),
        ("5d10cs>10", "5d10cs>=10"),
        ("3d6 x 10", "3d6*10"),
        ("(2d6+6)x5", "(2d6+6)*5"),
        ("1d20ro<1", "1d20ro<=1"),
        ("3d6!>6", "3d6!>=6"),
        ("d6r7", "from 1 to 6"),
        ("3k6", "3d6"),
        ("d20+@{str}", "d20+@str"),
        ("/gmroll d20", "--secret"),
        ("d20+4 perception", "# perception"),
        ("d20+4 death save", "# death save"),
        ("d20 religion", "# religion"),
        ("d20 vs 12 perception", "# perception"),
        ("d20 = 4 perception", "# perception"),
        ("perception d20+4", "# perception"),
        ("gm perception d20+4", "# perception"),
        ("5d10 cs", "quotes"),
    ],
)
def test_what_cannot_be_meant_is_refused_with_the_likely_spelling(either, typed, offered):
    either.refuses(f"roll {typed}", offered)


def test_a_stored_condition_that_no_face_meets_holds_only_under_version_1(new):
    ledger, command = new.ledger, Roll(0, "3d6x10")

    def decided(version):
        table = replace(ledger.table, rules_version=version)
        return decide(ledger.game.rules, table, command, Chance(OnRecord(()), (("3", "2", "5"),)))

    assert last_result(decided(1)).side.total == 10
    with pytest.raises(Refusal, match="No face"):
        decided(2)


def test_a_shortened_stat_says_what_it_was_taken_for(new):
    new.given("add Bo intimidation=6 str=1 stress=2")
    assert warnings(new, "roll Bo d20+@int = 8") == ["@int was taken for intimidation."]
    assert warnings(new, "roll Bo d20+@str+@Intimidation = 8") == []


@pytest.mark.parametrize(
    ("typed", "total"),
    [("d66 = 3 5", 35), ("d66 = 35", 35), ("1d66+d6 = 35 2", 37), ("2d66 = 35 1 2", 47), ("2d66kh = 26 31", 31)],
)
def test_a_d66_is_two_d6_read_as_digits(new, typed, total):
    assert new.when(f"roll {typed}", "total") == total


@pytest.mark.parametrize("faces", ["7", "17", "70", "3 7", "355"])
def test_a_d66_shows_only_what_two_d6_can(new, faces):
    new.refuses(f"roll d66 = {faces}", "cannot show")


def test_a_d66_is_shown_and_counted_as_its_d6(new):
    assert new.when("roll 2d66kh = 26 31", "text") == "2d66kh: (2) (6) 3 1 = 31"
    assert new.when("stats", "groups.#", "groups.0.die", "groups.0.count") == (1, "d6", 4)
    tens, units = (reply := new.when("roll d66"))["faces"]
    assert reply["total"] == 10 * tens + units
    assert new.when("verify", "ok")


@pytest.mark.parametrize(
    ("text", "oracle", "target"),
    [
        ("d66", D66, 61),
        ("2d66", 2 @ D66, 70),
        ("2d66kh", D66.highest(2, 1), 45),
        ("d66r<=19", D66.reroll(range(11, 17), depth="inf"), 34),
        ("d66!", D66.explode(depth=3), 100),
    ],
)
def test_the_odds_of_a_d66_agree_with_icepool(new, text, oracle, target):
    assert Fraction(new.when(f"odds roll {text} vs {target}", "success")) == oracle.probability(">=", target)


def test_a_d66_keeps_its_66_sides_under_version_1_and_says_so(old):
    reply = old.when("roll d66 = 7")
    assert (reply["total"], "new --after" in reply["warnings"][0]) == (7, True)
    assert old.when("odds roll d66 vs 61", "success") == "1/11"
