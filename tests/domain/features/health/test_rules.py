import pytest

from rollbook.domain.features.counters.rules import CounterSet, Rest, Spend
from rollbook.domain.features.health.rules import HealthChanged, RollDamage, RollHealing
from rollbook.domain.features.hidden_sheets.rules import SheetHidden
from rollbook.domain.table.commands import Adjust, Adjustment, Damage, Erasure, Heal, SetRules, Step, Unset
from rollbook.domain.table.events import DamageHealed, DamageMarked, GotUp, RuleSet, StatSet, WentDown
from support.rules import ANA, OGRE, given, setting

RULE = RuleSet("health", "hp")


def ogre_at(value, *events):
    return given(RULE, CounterSet(OGRE, "hp", value, maximum=7), *events)


def left(value):
    return HealthChanged(OGRE, "hp", value, maximum=7)


def test_health_that_is_first_given_as_one_number_is_full():
    assert given(RULE).when(setting(ANA, hp=12)) == [CounterSet(ANA, "hp", 12, maximum=12)]


def test_damage_comes_off_the_counter():
    assert ogre_at(7).when(Damage((OGRE,), 6)) == [DamageMarked(OGRE, 6), left(1)]


def test_health_stops_at_0_where_its_owner_goes_down():
    assert ogre_at(7).when(Damage((OGRE,), 12)) == [DamageMarked(OGRE, 12), left(0), WentDown(OGRE)]


def test_only_what_was_missing_is_healed():
    assert ogre_at(5).when(Heal((OGRE,), 6)) == [DamageHealed(OGRE, 2), left(7)]


def test_the_healing_of_a_hidden_sheet_tells_nothing_of_what_was_missing():
    assert ogre_at(5, SheetHidden(OGRE)).when(Heal((OGRE,), 6)) == [DamageHealed(OGRE, 6), left(7)]


def test_an_amount_can_be_rolled_with_the_sheet_of_whoever_deals_it():
    table = ogre_at(7, StatSet(ANA, "str", 3))
    assert table.when(RollDamage((OGRE,), "d4+@str", by=ANA), "2")[-2:] == [DamageMarked(OGRE, 5), left(2)]
    assert table.when(RollHealing((OGRE,), "d4"), "3")[-2:] == [DamageHealed(OGRE, 3), left(5)]


@pytest.mark.parametrize(
    "fall",
    [setting(OGRE, hp=0), Adjust((Adjustment(OGRE, (Step("hp", -9),)),)), Spend(OGRE, "hp", 7), Damage((OGRE,), 7)],
)
@pytest.mark.parametrize(
    "rise", [Heal((OGRE,), 1), Rest((OGRE,), ("hp",)), Unset((Erasure(OGRE, ("hp",)),)), SetRules({"health": "off"})]
)
def test_down_follows_the_counter_whatever_moves_it(fall, rise):
    table = ogre_at(7)
    assert table.when(fall)[-1] == WentDown(OGRE)
    assert table.when(rise)[-1] == GotUp(OGRE)


def test_the_rule_takes_up_the_damage_that_was_marked_before_it():
    table = given(StatSet(ANA, "hp", 28), DamageMarked(ANA, 9))
    assert table.when(SetRules({"health": "hp"})) == [RULE, CounterSet(ANA, "hp", 19, maximum=28)]


def test_a_stat_in_an_amount_needs_a_sheet():
    given().refuses(RollDamage((ANA,), "d6+@str"), "3", saying="by WHO")
