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


@pytest.mark.parametrize("line", ["amend 3 roll Ana d20+2 vs 14", "undo 3", "ruling 3 failure", "undo 4"])
def test_overturning_a_hit_points_at_its_damage(hit, line):
    (warning,) = warnings(hit, line)
    assert warning.endswith("undo 5")


@pytest.mark.parametrize("line", ["amend 3 roll Ana d20+6 vs 14", "ruling 3 stands", "ruling 3 success", "undo --to 2"])
def test_a_hit_that_stands_or_goes_with_its_damage_points_at_nothing(hit, line):
    assert warnings(hit, line) == []


def test_damage_already_undone_is_not_pointed_at(hit):
    hit.given("undo 5")
    assert warnings(hit, "undo 3") == []


def test_a_miss_that_stays_a_miss_is_pointed_at_once(hit):
    hit.given("amend 3 roll Ana d20+2 vs 14")
    assert warnings(hit, "amend 3 roll Ana d20+1 vs 14") == []


def test_a_failure_turned_to_success_points_at_the_rollers_own_damage(table):
    table.given("new --system dice", "add Ana Orc", "roll Ana d20 vs 14 = 10", "damage Orc 1", "damage Ana 6")
    (warning,) = warnings(table, "amend 3 roll Ana d20+5 vs 14")
    assert warning.endswith("undo 5")


def test_the_end_names_the_disputes_still_open(hit):
    hit.given("dispute 3", "dispute 6", "ruling 6 stands")
    question = question_before(hit, "end")
    assert question.ends.endswith("the dispute of entry 3 is still open")
    (warning,) = warnings(hit, "end")
    assert "dispute of entry 3" in warning
