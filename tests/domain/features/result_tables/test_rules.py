import pytest

from rollbook.domain.features.result_tables.rules import ResultRow, ResultTableSet, SetResultTable
from rollbook.domain.table.commands import Roll
from support.rules import ANA, given

RATS, GOLD = ResultRow(2, "rats"), ResultRow(5, "gold")
FINDS = ResultTableSet("finds", (RATS, GOLD), "d6")


def test_rows_are_recorded_lowest_first():
    assert given().when(SetResultTable("finds", (GOLD, RATS), "d6")) == [FINDS]


@pytest.mark.parametrize(("face", "result"), [("1", "rats"), ("4", "rats"), ("5", "gold"), ("6", "gold")])
def test_a_total_takes_the_last_row_that_it_reaches_or_else_the_first(face, result):
    rolled, read = given(FINDS).when(Roll(ANA, "", table="finds"), face)
    assert (rolled.dice, read.table, read.result) == ((6,), "finds", result)


def test_a_roll_may_bring_its_own_dice():
    rolled, read = given(FINDS).when(Roll(ANA, "d4+3", table="finds"), "2")
    assert (rolled.dice, read.result) == ((4,), "gold")


@pytest.mark.parametrize(
    ("command", "saying"),
    [
        (SetResultTable("loot", ()), "each start from a different number"),
        (SetResultTable("loot", (RATS, ResultRow(2, "bats"))), "each start from a different number"),
        (SetResultTable("loot", (ResultRow(1, ""),)), "needs a result"),
        (SetResultTable("", (RATS,)), "A name has from 1 to"),
        (Roll(ANA, "", table="fidns"), "Did you mean finds?"),
    ],
)
def test_what_makes_no_sense_is_refused(command, saying):
    given(FINDS).refuses(command, saying=saying)
