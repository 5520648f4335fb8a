"""Changing the order in a fight, sharing a turn, and calling for initiative."""

import pytest

from support.seats import Seat


@pytest.fixture
def party(table):
    table.given("new --system d20", "add Ana dex=1", "add Bo dex=4", "add Rat1-2 hp=3 dex=1 --npc")
    return table


def turn(table):
    return table.when("state", "order", "turn", "round")


def test_a_tie_goes_to_the_higher_modifier_and_then_to_the_first_named(party):
    assert party.when("initiative Rat1 Ana Bo = 14 / 14 / 11", "order") == ["Bo", "Rat1", "Ana"]


def test_moving_some_keeps_the_turn_and_the_round(party):
    party.given("initiative Ana=9 Bo=8 Rat1=7", "next", "initiative Rat1=20")
    assert turn(party) == (["Rat1", "Ana", "Bo"], "Bo", 1)


def test_those_together_share_one_roll_and_one_turn(party):
    party.given("initiative Rat1-2 together Ana = 15 / 3", "tag Rat1-2 slow 1", "next")
    assert (turn(party), party.sheet("Rat2", "tags")) == ((["Rat1", "Rat2", "Ana"], "Ana", 1), {})
    party.given("damage Rat1 3", "next")
    assert turn(party)[1:] == ("Rat2", 2)


def test_rolling_again_on_the_last_turn_starts_the_next_round(party):
    party.given("initiative Ana Bo = 15 / 3", "next", "tag Bo slow 1", "initiative Ana Bo = 2 / 9")
    assert (turn(party), party.sheet("Bo", "tags")) == ((["Bo", "Ana"], "Bo", 2), {})


def test_each_player_answers_a_call_for_initiative_in_any_order(party):
    ana = Seat(party, "Ana")
    party.given("initiative Rat1=10", "ask initiative party", "answer Bo = 2")
    ana.play("answer = 19")
    assert turn(party) == (["Ana", "Rat1", "Bo"], "Ana", 1)


def test_a_newcomer_joins_unless_the_whole_party_starts_again(party):
    party.given("initiative Ana=9 Bo=8 Rat1=7", "next", "initiative Ana=1 Rat2=5")
    assert turn(party) == (["Bo", "Rat1", "Rat2", "Ana"], "Bo", 1)
    party.given("add Wolf --npc", "initiative Ana=3 Bo=2 Wolf=1")
    assert turn(party) == (["Ana", "Bo", "Wolf"], "Ana", 1)
