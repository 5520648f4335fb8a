import pytest

from support.table import question_before


@pytest.fixture
def hit(table):
    """Entry 3 hits, 4 is its damage dice, 5 marks them, and 6 and 7 are another attack."""
    table.given("new --system dice", "add Ana Orc", "roll Ana d20+5 vs 14 = 10", "roll Ana d8 = 6", "damage Orc 6")
    table.given("roll Orc d20 vs 12 = 15", "damage Ana 2")
    return table


def warnings(table, line):
    return table.when(line).get("warnings", [])


def test_the_end_names_the_disputes_still_open(hit):
    hit.given("dispute 3", "dispute 6", "ruling 6 stands")
    question = question_before(hit, "end")
    assert question.ends.endswith("the dispute of entry 3 is still open")
    (warning,) = warnings(hit, "end")
    assert "dispute of entry 3" in warning


def test_a_ruling_after_the_end_says_that_it_leaves_the_sheets(hit):
    hit.given('set Ana jab="attack d20 vs 9; damage 3"', "act Ana jab on Orc = 15", "end")
    (warning,) = warnings(hit, "ruling 9 failure")
    assert "changes the outcome alone" in warning
    assert hit.sheet("Orc", "damage") == 9
