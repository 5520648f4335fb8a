import pytest

from rollbook.domain.features.actions.rules import Act, ActionSaved, ActionTaken
from rollbook.domain.features.counters.rules import CounterSet
from rollbook.domain.features.tags.state import TagSet
from rollbook.domain.table.commands import Extras, Modifier
from rollbook.domain.table.events import DamageHealed, DamageMarked, RuleSet, StatSet
from rollbook.domain.table.owed import RollOwed, RollSettled, Settle
from rollbook.domain.table.results import FurtherRoll, RollResolved
from support.rules import ANA, BO, OGRE, given


def with_action(steps, *more):
    sheets = StatSet(BO, "ac", 10), StatSet(OGRE, "ac", 15), StatSet(ANA, "str", 3)
    return given(RuleSet("natural", "20/1"), *sheets, ActionSaved(ANA, "it", steps), *more, system="d20")


def act(*targets, **extras):
    return Act(ANA, "it", targets, Extras(**extras))


def damage(events):
    return [(each.who, each.amount) for each in events if isinstance(each, DamageMarked)]


def outcomes(events):
    rolls = [each.result if isinstance(each, FurtherRoll) else each for each in events]
    return [each.outcome for each in rolls if isinstance(each, RollResolved) and each.outcome]


def test_an_action_with_no_roll_states_plain_facts():
    assert with_action("tag hasted 2").when(act(BO)) == [ActionTaken(ANA, "it", (BO,)), TagSet(BO, "hasted", 2)]


def test_with_no_target_it_is_the_actors_own():
    assert with_action("heal 2", DamageMarked(ANA, 5)).when(act())[-1] == DamageHealed(ANA, 2)


@pytest.mark.parametrize(
    ("faces", "dealt"), [("12 / 4", [(OGRE, 7)]), ("11", []), ("11 / 4", []), ("20 / 4 5", [(OGRE, 12)])]
)
def test_damage_follows_a_hit_and_a_critical_doubles_only_its_dice(faces, dealt):
    assert damage(with_action("attack d20+@str; damage d8+@str").when(act(OGRE), faces)) == dealt


@pytest.mark.parametrize(("rule", "faces", "dealt"), [("max", "4", 15), ("total", "4", 14), ("off", "4", 7)])
def test_the_other_ways_to_do_a_critical(rule, faces, dealt):
    table = with_action("attack d20; damage d8+3", RuleSet("crits", rule))
    assert damage(table.when(act(OGRE), f"20 / {faces}")) == [(OGRE, dealt)]


def test_each_hit_rolls_its_own_damage_after_all_the_attacks():
    events = with_action("attack d20; damage d6").when(act(OGRE, BO), "15 / 10 / 2 / 5")
    assert damage(events) == [(OGRE, 2), (BO, 5)]


def test_an_area_is_rolled_once_and_halved_for_those_who_save():
    events = with_action("save dex vs 12; damage 2d6 half; tag prone").when(act(OGRE, BO), "12 / 11 / 3 4")
    assert (outcomes(events), damage(events)) == (["success", "failure"], [(OGRE, 3), (BO, 7)])
    assert [each.who for each in events if isinstance(each, TagSet)] == [BO]


def test_a_save_without_half_ends_it():
    assert damage(with_action("save dex vs 12; damage 9").when(act(OGRE), "12")) == []


def test_a_stat_for_the_save_takes_the_place_of_the_ability():
    table = with_action("save dex vs 12; damage 9", StatSet(OGRE, "dex", 1), StatSet(OGRE, "dexsave", 5))
    assert outcomes(table.when(act(OGRE), "7")) == ["success"]


def test_a_natural_20_does_not_make_a_save():
    assert outcomes(with_action("save dex vs 25; damage 9").when(act(OGRE), "20")) == ["failure"]


def test_a_lines_modifiers_go_to_the_attack_and_its_damage_to_the_first_damage():
    table = with_action("attack d20; damage 2; save str vs 10; damage 1")
    events = table.when(act(OGRE, edge="adv", modifiers=(Modifier(2),), damage=("+d4",)), "3 13 / 4 / 9")
    assert (outcomes(events), damage(events)) == (["success", "failure"], [(OGRE, 6), (OGRE, 1)])


def test_what_cannot_be_paid_refuses_the_whole_line():
    table = with_action("damage 3; spend slots 2", CounterSet(ANA, "slots", 3, maximum=3))
    table.when(act(OGRE))
    before = table.table
    table.refuses(act(OGRE), saying="slots")
    assert table.table == before


def test_a_called_target_saves_later_against_damage_that_is_already_rolled():
    table = with_action("save dex vs 12; damage 2d6[fire] half")
    events = table.when(Act(ANA, "it", (OGRE, BO), called=(BO,)), "3 / 4 5")
    assert (damage(events), events[-1]) == (
        [(OGRE, 9)],
        RollOwed(BO, "save", "", "save dex vs 12; damage 9[fire] half", ANA),
    )
    events = table.when(Settle(BO, 3, "save"), "12")
    assert (damage(events), events[-1]) == ([(BO, 4)], RollSettled(BO, 3, "save", outcome="success"))
    table.refuses(Settle(BO, 3, "save"), "12", saying="no open call")


@pytest.mark.parametrize(
    ("steps", "command", "saying"),
    [
        ("attack d20", act(), "needs a target"),
        ("attack d20", act(ANA), "Ana has no ac"),
        ("heal 2", act(edge="adv"), "Only an attack or a save"),
        ("heal 2", act(damage=("+2",)), "deals no damage"),
        ("tag slow", act(modifiers=(Modifier(1),)), "makes no roll"),
        ("tag slow", act(*range(51)), "at most 50 targets"),
        ("tag slow", Act(ANA, "other"), "no action called other"),
    ],
)
def test_what_makes_no_sense_is_refused(steps, command, saying):
    with_action(steps).refuses(command, saying=saying)
