import re

import pytest

from support.table import under_rules_version


@pytest.fixture
def athkri(table):
    table.given("new --system athkri", "add Ana Iker stealth=7", "add Ogre --npc")
    return table


def audited(table):
    return table.when("verify", "ok") and table.when("verify --players", "ok")


def test_a_call_draws_nothing_and_its_answer_is_the_roll_that_would_have_been_typed(table):
    totals = []
    for lines in (["roll Ana 9d100"], ["ask roll Ana 9d100", "answer"]):
        table.given("new --system dice --seed walrus", "add Ana")
        totals.append(table.given(*lines)["faces"])
    assert totals[0] == totals[1]


def test_a_call_says_what_is_asked_and_keeps_its_reason_for_the_answer(athkri):
    assert (
        athkri.when("ask check Ana stea -1:dark vs 14 # the guard turns", "text") == "call: Ana stealth -1 dark vs 14"
    )
    assert athkri.when("state", "calls.0.entry", "calls.0.by", "calls.0.why") == (4, "Ana", "the guard turns")
    assert athkri.when("answer 4 = 9 3 5", "call", "total", "actor") == (4, 11, "gm")
    assert athkri.when("explain 5", "why", "line") == ("the guard turns", "check Ana stea -1:dark vs 14 = 9 3 5")
    assert athkri.when("explain 4", "marks") == ["answered at 5"]
    assert audited(athkri)


def test_undoing_an_answer_opens_its_call_again_and_a_redo_closes_it(athkri):
    athkri.given("ask check Ana stealth", "answer 4")
    athkri.refuses("undo 4", "Undo that first")
    assert [athkri.given(line, "state")["calls"] != [] for line in ("undo", "redo", "undo --to 3", "redo")] == [
        True,
        False,
        False,
        False,
    ]
    assert audited(athkri)


def test_the_audit_lists_a_withdrawn_call(athkri):
    athkri.given("ask check party stealth", "undo 4")
    athkri.refuses("answer 4", "withdrawn at entry 6")
    assert [each["entry"] for each in athkri.when("verify", "withdrawn_calls")] == [4]


def test_an_answer_uses_the_sheet_as_it_then_stands_and_outlives_a_renaming(athkri):
    athkri.given("ask check Ana stealth", "set Ana stealth=1", "rename Ana Ane")
    assert athkri.when("answer 4 = 9 3 5", "who", "total") == ("Ane", 6)


def test_an_answer_can_be_amended_and_judged_again(athkri):
    athkri.given("ask check Ana stealth vs 12", "answer 4 = 9 3 5", "amend 5 check Ana stealth vs 13")
    athkri.given("amend 2 add Ana Iker stealth=8 --rejudge")
    assert athkri.when("explain 5", "outcome", "call") == ("success", 4)
    assert athkri.when("state", "calls") == []
    assert audited(athkri)


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("ask", "needs a line"),
        ("ask note hello", "makes none"),
        ("ask add Bo", "makes none"),
        ("ask undo", "not a line of play"),
        ("ask ask check Ana", "not a line of play"),
        ("ask check Ana = 1 2 3", "still to be made"),
        ("ask check Ana --after 2", "--after"),
        ("ask --by Ogre check Ana", "no seat"),
        ("ask --by Nobody check Ana", "Nobody"),
        ("ask check party stealth vs Ogre", "opposed"),
        ("amend 4 check Iker", "Withdraw it"),
        ("amend 2 ask check Ana", "not a line of play"),
        ("answer 2", "not a call"),
        ("answer 99", "no entry 99"),
        ("answer 4 +5", "own to spend"),
        ("answer 4 --secret", "secret"),
        ("answer 4 --after 2", "no options"),
    ],
)
def test_what_is_no_call_or_no_answer_is_refused(athkri, line, saying):
    athkri.given("ask check Ana stealth")
    athkri.refuses(line, saying)


def test_answer_alone_must_be_told_which_of_several_calls(athkri):
    athkri.refuses("answer", "no open call")
    athkri.given("ask check party")
    athkri.refuses("answer", "Calls 4 and 5 are open")


def test_calls_lapse_at_the_end_and_wait_for_someone_who_is_away(athkri):
    athkri.given("ask check party", "remove Ana")
    assert [call["by"] for call in athkri.when("state", "calls")] == ["Iker"]
    assert athkri.given("return Ana", "state")["calls"][0]["by"] == "Ana"
    assert athkri.given("end", "state")["calls"] == []


def test_typing_out_the_roll_that_was_asked_for_warns_that_the_call_is_open(athkri):
    athkri.given("ask check Ana stealth vs 14")
    assert "undo 4" in athkri.when("check Ana stealth vs 14", "warnings.0")


def test_a_monsters_attack_goes_to_the_player_it_is_aimed_at_who_may_spend_on_their_own_side(table):
    table.given("new --system zuria", "add Malen", "add Wolf --npc")
    assert table.when("ask attack Wolf vs Malen", "text") == "call to Malen: Wolf attack (fist) vs Malen"
    assert table.when("answer 4 help=2 = 0000 / 0000", "total", "against.total") == (0, 2)
    assert audited(table)


def test_a_hidden_modifier_in_a_call_stays_sealed(table):
    table.given(
        "new --system simbran", "add Bruno climb=30", "ask check Bruno climb hidden=-2700:sleet vs 60", "answer 3 = 50"
    )
    assert table.when("explain 4", "total") == -2620
    assert not re.search("-2700\\b(?!-)|sleet", table.exported("--format jsonl") + str(table.run("log --players")))
    assert audited(table)
    table.given("reveal 4")
    assert audited(table)


def test_a_session_under_the_first_rules_takes_no_call(tmp_path):
    with under_rules_version(1, tmp_path / "old.db") as table:
        table.given("new --system athkri", "add Ana")
        for line in ("ask check Ana", "ask check party", "unseat Ana", "rule phones=calls"):
            table.refuses(line, "newer rules")
