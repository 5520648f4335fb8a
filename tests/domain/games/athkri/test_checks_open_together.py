import pytest

from rollbook.domain.language.offers import offers
from support.seats import Seat
from support.table import under_rules_version

CALLED = ("add Ana Iker luck=2 stealth=7", "ask check party stealth vs 16")
ANSWERS = ("answer Ana = 4 4 9", "answer Iker = 2 7 8")


@pytest.fixture
def answered(table):
    """Ana's check is entry 5, and Iker's is 6."""
    table.given("new --system athkri", *CALLED, *ANSWERS)
    return table


def test_each_chip_is_for_its_players_own_check(answered):
    assert answered.when("chip Ana", "who", "total", "outcome") == ("Ana", 16, "success")
    assert answered.when("chip Iker", "who", "total") == ("Iker", 15)
    assert answered.when("chip Iker --on 5", "who", "total") == ("Ana", 11)
    assert answered.when("verify", "ok")


def test_a_play_that_names_no_check_of_its_own_is_refused(table):
    table.given("new --system athkri", *CALLED, ANSWERS[1])
    table.refuses("chip Ana", "--on 5 (Iker)")
    table.given(ANSWERS[0], "grant gm 1", "grant Ana -1")
    table.refuses("chip gm", "--on 5 (Iker) or --on 6 (Ana)")
    assert table.when("chip gm --on 6", "who") == "Ana"


def test_a_joker_succeeds_for_its_holder_and_fails_the_only_other(table):
    table.given("new --system athkri", CALLED[0], "check Ana = joker 2 3", CALLED[1], *ANSWERS)
    assert table.when("joker Ana succeed", "who", "outcome") == ("Ana", "success")
    table.given("undo")
    assert table.when("joker Ana fail", "who") == "Iker"


@pytest.mark.parametrize("line", ["scene Later", "damage Ana 1", "check gm = 2 3 4"])
def test_they_close_together_and_then_take_a_chip_as_a_correction(answered, line):
    answered.given(line)
    assert not {5, 6} & answered.ledger.table.game.checks.keys()
    assert answered.when("chip Ana --on 5 --rejudge", "total") == 16


def test_they_stay_together_through_amend_and_undo(answered):
    answered.given("amend 5 check Ana stealth +1 vs 16 --rejudge", "amend 6 check Iker stealth -1 vs 16 --rejudge")
    assert answered.when("chip Ana", "who", "total") == ("Ana", 17)
    answered.given("chip Iker --on 5", "amend 10 chip Iker low", "undo 6")
    assert list(answered.ledger.table.game.checks) == [5]
    assert answered.sheet("Iker", "chips") == 1
    assert answered.when("verify", "ok")


def test_the_checks_of_one_line_stay_open_together_too(table):
    table.given("new --system athkri", CALLED[0], "check party stealth vs 16 = 4 4 9 / 2 7 8")
    assert table.when("chip Ana", "who", "total") == ("Ana", 16)


def test_a_seat_plays_on_its_own_check_or_names_another(table):
    table.given("new --system athkri", CALLED[0])
    ana, iker = Seat(table, "Ana"), Seat(table, "Iker")
    table.given(CALLED[1])
    ana.play("answer = 4 4 9")
    iker.play("answer = 2 7 8")
    assert ana.play("chip")["total"] == 16
    assert iker.play("chip --on 7")["total"] == 11
    table.given("scene Later")
    iker.refused("chip --on 8", "Play has gone on")
    assert table.when("verify --players", "ok")


def test_a_page_offers_a_play_on_each(answered):
    ledger = answered.ledger
    plays = [each.words for each in offers(ledger.game, ledger.table, ledger.table.cast[1]) if each.kind == "play"]
    assert plays == ["chip Ana --on 5", "chip Ana --on 6"]


def test_an_older_session_has_one_open_check(tmp_path):
    with under_rules_version(2, tmp_path / "old.db") as old:
        old.given("new --system athkri", *CALLED, *ANSWERS)
        assert old.when("chip Ana", "who") == "Iker"
