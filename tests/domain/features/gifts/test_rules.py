import pytest

from rollbook.domain.features.counters.rules import CounterSet
from rollbook.domain.features.gifts.rules import Gift
from rollbook.domain.features.lists.rules import ListSet
from rollbook.domain.table.events import StatSet
from support.rules import ANA, BO, OGRE, given

SHEETS = (
    *(StatSet(ANA, "gold", 10), StatSet(BO, "gold", 1), ListSet(ANA, "gear", ("rope",))),
    *(CounterSet(who, "arrows", 3, maximum=4) for who in (ANA, BO)),
)


@pytest.mark.parametrize(
    ("gift", "events"),
    [
        (Gift(ANA, BO, "gold", 4), [StatSet(ANA, "gold", 6), StatSet(BO, "gold", 5)]),
        (Gift(ANA, OGRE, "gold", 10), [StatSet(ANA, "gold", 0), StatSet(OGRE, "gold", 10)]),
        (Gift(ANA, BO, "rope"), [ListSet(ANA, "gear"), ListSet(BO, "gear", ("rope",))]),
    ],
)
def test_what_one_gives_the_other_gets(gift, events):
    assert given(*SHEETS).when(gift) == events


@pytest.mark.parametrize(
    ("gift", "saying"),
    [
        (Gift(ANA, BO, "gold", 11), "gold"),
        (Gift(ANA, BO, "gold", -1), "at least"),
        (Gift(ANA, BO, "arrows", 2), "room for only 1 more"),
        (Gift(BO, ANA, "rope"), "Bo has no rope"),
        (Gift(ANA, ANA, "gold", 1), "both sides"),
    ],
)
def test_nothing_is_made_or_lost(gift, saying):
    given(*SHEETS).refuses(gift, saying=saying)
