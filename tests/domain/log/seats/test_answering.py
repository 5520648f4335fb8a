import csv
import io
import shutil

import pytest

from support import verifier
from support.forging import parsed, saved
from support.seats import Seat
from support.table import Table, question_before, under_rules_version


@pytest.fixture
def called(table):
    table.given("new first --system d20", "add Ana Bo dex=2", "ask check party dex vs 12 # a trap")
    return table


def answers(table):
    return [(each.said.call, each.source) for each in table.ledger.entries if each.said.call]


@pytest.mark.parametrize(
    ("line", "sources"),
    [
        ("answer all", ["generated", "generated"]),
        ("answer all = 3 / 15", ["entered", "entered"]),
        ("answer ALL = auto / 15", ["generated", "entered"]),
    ],
)
def test_answer_all_answers_each_open_call_in_turn(called, line, sources):
    called.given(line)
    assert answers(called) == list(zip([3, 4], sources, strict=True))
    assert called.when("explain 6", "why") == "a trap"
    assert called.when("verify --players", "ok")
    called.refuses("answer all", "no open call")


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("answer", "or type: answer all"),
        ("answer all = 3", "Bo's d20"),
        ("answer all = 3 15", "Put a / between"),
        ("answer all = 3 / 4 / 5", "more groups"),
        ("answer all = 3 / 40", "cannot show 40"),
        ("answer all +2", "only faces"),
        ("answer all --secret", "secret"),
        ("answer gm", "No call is waiting for gm"),
    ],
)
def test_a_refusal_leaves_every_call_open(called, line, saying):
    called.refuses(line, saying)


def test_answer_all_takes_both_sides_of_a_lone_opposed_call(table):
    table.given("new --system zuria", "add Malen", "add Wolf --npc", "ask attack Wolf vs Malen")
    table.given("answer all = ++00 / 0000")
    assert table.when("explain 5", "total", "against.total") == (2, 0)


def test_the_gm_may_answer_by_name_but_a_seat_answers_only_its_own(called):
    ana = Seat(called, "Ana")
    ana.refused("answer all", "one call at a time")
    ana.refused("answer Bo", "Bo")
    assert called.when("answer bo = 15", "call", "total") == (4, 17)
    called.refuses("answer Bo", "No call is waiting for Bo")


def test_points_can_be_added_to_a_call_after_a_renaming(table):
    table.given("new --system zuria", "add Malen Andoni", "ask check Malen vs Andoni")
    seat = Seat(table, "Malen")
    table.given("rename Malen Mal", "rename Andoni Malen")
    reply = seat.play("answer help=2 = 0000 / 0000")
    assert (reply["who"], reply["total"], reply["against"]["total"]) == ("Mal", 2, 0)
    assert table.when("verify --players", "ok")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("damage Ana 2d6", "2d6 of damage to Ana"),
        ("heal Ana d4", "d4 of healing for Ana"),
        ("initiative party", "initiative"),
    ],
)
def test_a_call_that_is_no_plain_roll_says_what_it_is_for(called, line, words):
    assert called.when(f"ask {line}", "text").endswith(f": {words}")


def test_state_gives_each_open_call_in_todays_names_with_its_reason(called):
    called.given("rename Bo Bob")
    assert called.text("state").endswith("4  Bob dex vs 12  # a trap")


def test_typed_faces_do_not_answer_a_call_that_the_seat_has_not_seen(called):
    ana = Seat(called, "Ana")
    request = ana.request("answer = 3")
    called.given("undo 3", "ask roll Ana d100")
    assert ana.refused(request).fields["code"] == "changed"


@pytest.mark.parametrize(
    ("system", "call"), [("d20", "roll Ana d20 vs Ogre ac"), ("simbran", "check Ana climb hidden=-20 vs 50")]
)
def test_a_slip_in_answering_a_call_with_a_secret_in_it_is_not_blamed_on_the_secret(table, system, call):
    table.given(f"new --system {system}", "add Ana climb=30", "add Ogre ac=13 --npc --secret", f"ask {call}")
    assert Seat(table, "Ana").refused("answer = 500", "Check its faces").fields["code"] == "refused"


@pytest.mark.parametrize("correction", ["undo 5", "amend 5 add Cy --npc"])
def test_a_seat_whose_character_is_corrected_away_is_told_that_it_has_none(called, correction):
    called.given("add Cy")
    cy = Seat(called, "Cy")
    called.given(correction)
    assert cy.refused("roll d6").fields["code"] == "unseated"


def test_two_copies_that_are_served_at_once_never_use_the_same_key(tmp_path, called):
    ana = Seat(called, "Ana")
    called.given(f"backup '{tmp_path / 'backup.db'}'")
    with Table(shutil.copy(tmp_path / "backup.db", tmp_path / "copy.db")) as copy:
        copy.given("use first")
        for ana.table in (called, copy):
            ana.tried("roll d20")
        for ana.table in (called, copy, called, copy):
            ana.play("roll d20")
        keys = [
            data["key"] for each in (called, copy) for data in verifier.named(parsed(each.exported()), "key.used/1")
        ]
    assert len(set(keys)) == 4


def test_two_programs_on_one_book_share_a_series(called):
    ana = Seat(called, "Ana")
    with Table(called.app.book_label) as other:
        other.given("use first")
        for ana.table in (called, other, called, other):
            ana.play("roll d20")
    assert called.ledger.last == 9


def test_a_spreadsheet_gives_the_actor_and_the_call(tmp_path, called):
    def rows(table):
        return list(csv.DictReader(io.StringIO(table.exported("--format csv"))))

    Seat(called, "Ana").play("answer")
    called.given("roll Bo d6")
    assert [(row["actor"], row["call"]) for row in rows(called) if row["kind"] == "roll"] == [("Ana", "3"), ("gm", "")]
    with under_rules_version(1, tmp_path / "old.db") as old:
        old.given("new --system dice", "roll d6")
        assert [(row["actor"], row["call"]) for row in rows(old)] == [("gm", "")]


def test_a_chip_never_lands_on_a_check_that_its_player_had_not_seen(table):
    table.given("new --system athkri", "add Ana Bo luck=2")
    ana = Seat(table, "Ana")
    ana.play("check vs 9 = 2 3 9")
    request = ana.request("chip")
    table.given("check Bo vs 3 = 2 3 9")
    assert ana.refused(request).fields["code"] == "changed"
    assert ana.play("chip")["who"] == "Bo"
    assert verifier.verify(saved(parsed(table.exported()))) == 0


def test_a_call_for_a_check_on_no_stat_says_so(table):
    table.given("new --system athkri", "add Ana")
    assert table.when("ask check Ana", "text") == "call: Ana (plain check)"


def test_under_rules_version_2_the_gm_is_warned_that_a_call_on_a_hidden_sheet_is_public():
    called = under_rules_version(2, "older.db")
    called.given("new --system d20", "add Ana dex=1", "add Ogre ac=13 --npc --secret")
    lines = [
        "check Ana dex vs Ogre ac # it is asleep",
        "check Ogre ac +7",
        "check Ana dex vs Ogre ac",
        "roll Ana d20+7",
    ]
    assert [len(called.when(f"ask {line}").get("warnings", [])) for line in lines] == [1, 1, 0, 0]
    called.close()


def test_the_question_before_the_end_counts_the_unanswered_calls(called):
    assert question_before(called, "end").ends.endswith("2 calls are unanswered")


@pytest.mark.parametrize("line", ["answer all", "ask check party dex"])
def test_no_entry_is_amended_into_calls_or_answers(called, line):
    called.refuses(f"amend 2 {line}", "not a line of play")


def test_a_seat_may_name_itself_in_an_answer(called):
    assert Seat(called, "Ana").play("answer Ana")["source"] == "joint"
    assert [call["by"] for call in called.when("state", "calls")] == ["Bo"]
