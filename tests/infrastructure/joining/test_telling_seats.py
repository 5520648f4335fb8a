"""A player is told what the GM does in their place, and when an evening is left behind."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from support.joining import Room
from support.serving import hosting

LEFT = "The evening {} was left behind. Play goes on without what happened in it."
ANSWERED, RULED = "The GM answered your call {} for you, at entry {}.", "The GM ruled on your roll {}, at entry {}."
GMS_PART = [
    *("ask check Ana dex vs 10", "answer 5", "ruling 6 success"),
    *("ask --by Ana roll d6", "answer 8 = 3", "ruling 4 failure"),
    *("ask check Bo dex vs 10", "answer 11", "ruling 12 failure"),
]
TOLD = [ANSWERED.format(5, 6), RULED.format(6, 7), ANSWERED.format(8, 9), RULED.format(4, 10)]


@pytest.fixture(autouse=True)
def first_evening(table):
    table.given("new e1 --system d20", "add Ana Bo dex=2")


@pytest.fixture
def room():
    with closing(Room()) as room:
        yield room


def test_join_is_told_once_of_answers_and_rulings_for_its_seat(table, room):
    ana, watcher = room.join("Ana"), room.join()
    ana.play("check dex vs 10")
    table.given(*GMS_PART, "ruling 4 stands")
    assert (ana.caught_up().alarms, ana.remarks, watcher.caught_up().alarms) == (TOLD, [RULED.format(4, 14)], [])
    later = ana.again()
    assert (later.alarms, later.remarks, list(later.witness.warnings)) == ([], [], TOLD)


def test_what_the_gm_rolled_before_a_seat_was_taken_is_not_told(table, room):
    table.given("ask check Ana dex vs 10", "answer 3", "ruling 4 failure")
    assert room.join("Ana").alarms == []


def test_a_phone_is_told_of_answers_and_rulings_for_its_seat(table, phone):
    with hosting() as url:
        ana = phone().open(url).take("Ana")
        ana.roll("check dex vs 10")
        table.given(*GMS_PART)
        ana.catch_up(table)
        expect(ana.at(".notice a")).to_have_text(TOLD[::-1])
        ana.is_calm()


def test_join_warns_of_an_evening_with_rolls_that_is_left_behind(table, room):
    ana, away = room.join("Ana"), room.join("Bo")
    table.given("end", "new e2 --after e1")
    ana.play("check dex vs 10")
    table.given("new e2b --after e1")
    assert (ana.caught_up().alarms, list(ana.again().witness.warnings)) == ([LEFT.format("e2")], [LEFT.format("e2")])
    assert LEFT.format("e2") not in ana.remarks
    assert away.again().remarks == room.join().remarks == [LEFT.format("e2")]


def test_a_phone_says_that_an_evening_was_left_behind(table, phone):
    table.given("end", "new e2 --after e1")
    with hosting() as url:
        ana = phone().open(url).take("Ana")
        ana.roll("check dex vs 10")
        table.given("new e2b --after e1")
        expect(ana.at("h1")).to_contain_text("e2b")
        for each in (ana, phone().open(url)):
            expect(each.at(".notice", has_text=LEFT.format("e2"))).to_be_visible()
        expect(ana.at("#evenings a")).to_have_text(["e1", "e2 (left behind)", "e2b"])
