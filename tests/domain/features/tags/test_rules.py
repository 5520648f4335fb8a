import pytest

from rollbook.domain.features.tags.rules import ClearTag, SetTag
from rollbook.domain.features.tags.state import TagCleared, TagCounted, TagSet
from rollbook.domain.features.turns.rules import Entrant, PassTurn, SetTurns, TurnPassed
from support.rules import ANA, BO, given


def test_each_one_named_is_tagged():
    assert given().when(SetTag((ANA, BO), "slow", 2)) == [TagSet(ANA, "slow", 2), TagSet(BO, "slow", 2)]


def test_tagging_again_sets_the_count_and_keeps_the_spelling():
    assert given(TagSet(ANA, "Aturdído", 2)).when(SetTag((ANA,), "aturdido", 5)) == [TagSet(ANA, "Aturdído", 5)]


def test_untag_passes_over_those_without():
    assert given(TagSet(BO, "Slow")).when(ClearTag((ANA, BO), "slow")) == [TagCleared(BO, "Slow")]


def test_a_tag_with_a_count_runs_down_as_its_bearers_turns_end():
    table = given(TagSet(ANA, "blessed", 2), TagSet(ANA, "poisoned"))
    table.when(SetTurns((Entrant(ANA, 2), Entrant(BO, 1))))
    assert table.when(PassTurn()) == [TurnPassed(BO, 1), TagCounted(ANA, "blessed", 1)]
    assert table.when(PassTurn()) == [TurnPassed(ANA, 2)]
    assert table.when(PassTurn()) == [TurnPassed(BO, 2), TagCleared(ANA, "blessed")]


@pytest.mark.parametrize(
    ("command", "saying"),
    [
        (SetTag((ANA,), "slow", 0), "at least 1 turn"),
        (ClearTag((ANA,), "slow"), "Ana has no tag slow"),
        (ClearTag((ANA, BO), "slow"), "None of them has the tag slow"),
    ],
)
def test_what_makes_no_sense_is_refused(command, saying):
    given().refuses(command, saying=saying)
