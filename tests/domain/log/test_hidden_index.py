import pytest

from rollbook.domain.features.saved_rolls.rules import RollSaved
from rollbook.domain.log.hidden_index import watched
from rollbook.domain.table.events import StatSet
from support.rules import OGRE, given


@pytest.mark.parametrize("look", [len, list, lambda part: "axe" in part], ids=["count", "list", "look-up"])
@pytest.mark.parametrize("part", ["stats", "rolls"])
def test_any_look_at_either_part_of_a_hidden_sheet_is_noted(part, look):
    read = set()
    table = watched(given(StatSet(OGRE, "str", 4), RollSaved(OGRE, "axe", "d8")).table, {OGRE}, read)
    assert (table.cast[OGRE].name, read) == ("Ogre", set())
    look(getattr(table.cast[OGRE], part))
    assert read == {OGRE}
