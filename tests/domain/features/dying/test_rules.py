import pytest

from rollbook.domain.features.actions.rules import Act, ActionSaved
from rollbook.domain.features.counters.rules import CounterSet
from rollbook.domain.features.dying.rules import SAVES, Saves
from rollbook.domain.features.tags.state import TAGS
from rollbook.domain.features.turns.rules import Entrant, PassTurn, SetTurns
from rollbook.domain.table.commands import Damage, Heal
from rollbook.domain.table.events import RuleSet, StatSet
from rollbook.domain.table.owed import Settle
from support.rules import ANA, BO, OGRE, given


def fight(*more, damage=10):
    health = [CounterSet(who, "hp", 10, maximum=10) for who in (ANA, OGRE)]
    table = given(RuleSet("health", "hp"), RuleSet("natural", "20/1"), *health, *more, system="d20")
    table.when(SetTurns((Entrant(BO, 2), Entrant(ANA, 1))))
    table.when(Damage((ANA, OGRE), damage))
    return table


def saving(table, *faces):
    for face in faces:
        table.when(PassTurn())
        table.when(Settle(ANA, table.table.entry, "death"), str(face))
        table.when(PassTurn())
    return table


def standing(table, who=ANA):
    character = table.table.cast[who]
    return SAVES.of(character), list(TAGS.of(character)), character.number("hp")


@pytest.mark.parametrize(
    ("faces", "expected"),
    [
        ((10, 9), (Saves(1, 1), [], 0)),
        ((1,), (Saves(0, 2), [], 0)),
        ((10, 9, 19, 2, 11), (Saves(), ["stable"], 0)),
        ((9, 1), (Saves(), ["dead"], 0)),
        ((9, 9, 20), (Saves(), [], 1)),
    ],
)
def test_death_saves(faces, expected):
    assert standing(saving(fight(), *faces)) == expected


@pytest.mark.parametrize(("damage", "tags"), [(19, []), (20, ["dead"])])
def test_what_is_left_over_kills_if_it_reaches_the_maximum(damage, tags):
    table = fight(damage=damage)
    assert (standing(table)[1], standing(table, OGRE)[1]) == (tags, [])


def test_damage_at_0_is_a_failure_and_ends_being_stable():
    table = saving(fight(), 10, 10, 10)
    table.when(PassTurn())
    assert table.table.owed == ()
    table.when(Damage((ANA,), 1))
    assert standing(table) == (Saves(0, 1), [], 0)


def test_a_blow_from_close_by_has_advantage_and_is_two_failures():
    table = fight(StatSet(ANA, "ac", 10), ActionSaved(BO, "jab", "attack d20; damage 1"))
    table.when(Act(BO, "jab", (ANA,)), "2 10")
    assert standing(table)[0] == Saves(0, 2)


def test_healing_clears_the_count_and_the_call():
    table = saving(fight(), 9)
    table.when(PassTurn())
    table.when(Heal((ANA,), 3))
    assert (standing(table), table.table.owed) == ((Saves(), [], 3), ())


def test_the_dead_are_not_healed_and_take_no_turn():
    table = fight(damage=20)
    table.refuses(Heal((ANA,), 3), saying="cannot be healed")
    assert table.when(PassTurn())[0].who == BO


def test_a_house_rule_turns_it_all_off():
    table = fight(RuleSet("death", "off"), damage=30)
    table.when(PassTurn())
    assert (standing(table), table.table.owed) == ((Saves(), [], 0), ())
