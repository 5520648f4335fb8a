import pytest

from rollbook.domain.features.counters.rules import CounterSet, Rest, Spend
from rollbook.domain.table.commands import Adjust, Adjustment, Step
from rollbook.domain.table.events import StatSet
from support.rules import ANA, BO, OGRE, given, setting


def slots(value, maximum=4, who=ANA):
    return CounterSet(who, "slots", value, maximum=maximum)


def test_two_numbers_make_a_counter():
    assert given().when(setting(ANA, slots="3/4")) == [slots(3)]


def test_one_number_keeps_the_maximum():
    assert given(slots(3)).when(setting(ANA, slots=2)) == [slots(2)]


def test_raising_a_counter_stops_at_its_maximum():
    assert given(slots(3)).when(Adjust((Adjustment(ANA, (Step("slots", 9),)),))) == [slots(4)]


@pytest.mark.parametrize(("amount", "left"), [(1, 2), (3, 0)])
def test_a_counter_can_be_spent_to_its_last_point(amount, left):
    assert given(slots(3)).when(Spend(ANA, "slots", amount)) == [slots(left)]


def test_a_rest_fills_each_counter_and_passes_over_whoever_lacks_it():
    table = given(slots(0), slots(1, 2, OGRE))
    assert table.when(Rest((ANA, BO, OGRE), ("slots",))) == [slots(4), slots(2, 2, OGRE)]


@pytest.mark.parametrize(
    ("command", "saying"),
    [
        (Spend(ANA, "slots", 4), "not enough to spend 4"),
        (Spend(ANA, "slots", 0), "1 or more"),
        (Spend(ANA, "gold", 999), "not enough"),
        (Spend(ANA, "slats"), "Did you mean slots?"),
        (Rest((ANA,), ()), "at least one counter"),
        (Rest((BO,), ("slots",)), "Bo has no counter called slots"),
        (Rest((ANA, BO), ("ki",)), "None of them"),
        (setting(ANA, slots=5), "slots=5/5"),
        (setting(ANA, slots=-1), "below 0"),
    ],
)
def test_what_makes_no_sense_is_refused(command, saying):
    given(slots(3), StatSet(ANA, "gold", 5)).refuses(command, saying=saying)
