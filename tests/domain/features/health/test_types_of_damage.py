import pytest

from rollbook.domain.features.counters.rules import CounterSet
from rollbook.domain.features.health.rules import RollDamage
from rollbook.domain.features.lists.rules import ListSet
from rollbook.domain.features.tags.state import TagSet
from rollbook.domain.table.commands import Damage
from rollbook.domain.table.events import RuleSet, StatSet
from support.rules import ANA, BO, given


def ana(*more, **lists):
    listed = [ListSet(ANA, name, tuple(items.split())) for name, items in lists.items()]
    return given(RuleSet("health", "hp"), CounterSet(ANA, "hp", 50, maximum=50), *listed, *more)


def lost(table, expression, faces="", by=0):
    table.when(RollDamage((ANA,), expression, by), faces)
    return 50 - table.table.cast[ANA].number("hp")


@pytest.mark.parametrize(
    ("expression", "faces", "expected"),
    [
        ("d8+3[slashing]", "4", 3),
        ("d8[slashing]+3", "4", 3),
        ("d8[slashing]+3+d6[fire]", "4 2", 7),
        ("3[slashing]+3[slashing]", "", 3),
        ("d6[Fire]+1+d4", "2 1", 8),
        ("5[poison]+2[cold]", "", 2),
        ("5[acid]", "", 4),
        ("2[fire]-9[fire]+5[cold]", "", 5),
        ("d8+3", "4", 7),
    ],
)
def test_each_type_is_added_up_and_then_resisted(expression, faces, expected):
    assert lost(ana(resist="slashing acid", vulnerable="fire acid", immune="poison"), expression, faces) == expected


def test_resistance_from_two_places_counts_once():
    assert lost(ana(TagSet(ANA, "warded", effects=("resist+=all",)), resist="fire"), "9[fire]") == 4


def test_a_condition_adds_to_its_bearers_damage():
    table = ana(TagSet(BO, "raging", effects=("damage+=2", "damage+=d4[fire]")), resist="slashing")
    assert lost(table, "d8[slashing]", "4 3", by=BO) == 6


def test_temporary_health_goes_first_and_after_resistance():
    table = ana(StatSet(ANA, "temp", 5), resist="fire")
    assert (lost(table, "6[fire]"), table.table.cast[ANA].number("temp")) == (0, 2)
    table.when(Damage((ANA,), 3))
    assert [table.table.cast[ANA].number(key) for key in ("temp", "hp")] == [0, 49]


def test_a_term_of_two_types_is_refused_where_that_matters():
    assert lost(ana(), "(2[fire]+3[cold])*2") == 10
    ana(resist="fire").refuses(RollDamage((ANA,), "(2[fire]+3[cold])*2"), saying="several types")
