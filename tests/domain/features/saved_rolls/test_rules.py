import pytest

from rollbook.domain.features.saved_rolls.rules import RollForgotten, RollSaved
from rollbook.domain.table.commands import Erasure, Roll, Unset
from rollbook.domain.table.events import StatSet, StatUnset
from support.rules import ANA, given, setting

AXE = RollSaved(ANA, "axe", "d8+@str")


def test_dice_on_a_sheet_are_a_saved_roll():
    assert given().when(setting(ANA, axe="d8+@str")) == [AXE]


def test_a_name_holds_a_stat_or_a_roll_and_never_both():
    assert given(StatSet(ANA, "axe", 1)).when(setting(ANA, axe="d8+@str")) == [StatUnset(ANA, "axe"), AXE]
    assert given(AXE).when(setting(ANA, axe=4)) == [StatSet(ANA, "axe", 4), RollForgotten(ANA, "axe")]


def test_a_saved_roll_reads_the_sheet_as_it_is_when_rolled():
    rolled, result = given(AXE, StatSet(ANA, "str", 3)).when(Roll(ANA, "@axe"), "5")
    assert (rolled.dice, result.side.total) == ((8,), 8)


def test_unset_forgets_it():
    assert given(AXE).when(Unset((Erasure(ANA, ("axe",)),))) == [RollForgotten(ANA, "axe")]


@pytest.mark.parametrize(
    ("values", "saying"),
    [
        ({"str": "d6+@axe"}, "str -> axe -> str"),
        ({"bow": "@bow"}, "stand for itself"),
        ({"bow": "2d"}, "number of sides"),
    ],
)
def test_a_loop_and_bad_dice_are_refused(values, saying):
    given(AXE).refuses(setting(ANA, **values), saying=saying)


def test_a_stat_that_the_rules_read_cannot_be_a_roll():
    given(system="athkri").refuses(setting(ANA, luck="d6"), saying="need a number for luck")
