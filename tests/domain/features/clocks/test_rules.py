import pytest

from rollbook.domain.features.clocks.rules import ClockEnded, ClockSet, EndClock, MoveClock, StartClock
from support.rules import given

ALARM = ClockSet("Alarm", 2, 6)


def test_a_clock_starts_empty():
    assert given().when(StartClock("doom", 4)) == [ClockSet("doom", 0, 4)]


@pytest.mark.parametrize(("steps", "filled"), [(1, 3), (-1, 1), (9, 6), (-9, 0)])
def test_a_clock_moves_no_further_than_its_ends(steps, filled):
    assert given(ALARM).when(MoveClock("alarm", steps)) == [ClockSet("Alarm", filled, 6)]


def test_a_running_clock_is_set_anew_under_its_first_spelling():
    assert given(ALARM).when(StartClock("alarm", 8, filled=0)) == [ClockSet("Alarm", 0, 8)]


def test_an_ended_clock_is_gone():
    table = given(ALARM)
    assert table.when(EndClock("alarm")) == [ClockEnded("Alarm")]
    table.refuses(MoveClock("alarm", 1), saying="No clock is called alarm")


@pytest.mark.parametrize(
    ("command", "saying"),
    [
        (StartClock("alarm", 4), "already at 2/6"),
        (StartClock("doom", 0), "from 1 to 1,000 segments"),
        (StartClock("doom", 1001), "from 1 to 1,000 segments"),
        (StartClock("doom", 6, filled=7), "from 0 to 6"),
        (StartClock("doom", 6, filled=-1), "from 0 to 6"),
        (StartClock("6", 6), "cannot be a clock's name"),
        (MoveClock("alarm", 0), "moves by 1 or more"),
        (MoveClock("alram", 1), "Did you mean Alarm?"),
    ],
)
def test_what_makes_no_sense_is_refused(command, saying):
    given(ALARM).refuses(command, saying=saying)
