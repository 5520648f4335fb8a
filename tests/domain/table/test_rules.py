"""The rules that all games share: given events, when a command, then exactly these events."""

import pytest

from rollbook.domain.chance.faces import DiceRolled
from rollbook.domain.chance.tally import Face, Tally, Term
from rollbook.domain.games.shipped import shipped_games
from rollbook.domain.table.commands import (
    Add,
    Change,
    Damage,
    Heal,
    Newcomer,
    Note,
    Remove,
    Rename,
    Return,
    Roll,
    Scene,
    Set,
    SetRules,
    Setting,
)
from rollbook.domain.table.events import (
    CharacterAdded,
    CharacterRemoved,
    CharacterRenamed,
    CharacterReturned,
    CharacterSeated,
    DamageHealed,
    DamageMarked,
    NoteTaken,
    RuleSet,
    SceneOpened,
    StatSet,
)
from rollbook.domain.table.results import RollResolved
from support.rules import Given

GAME = shipped_games()["dice"]

ANA, OGRE = 1, 2


@pytest.fixture
def given():
    return lambda *events: Given(GAME, CharacterAdded(ANA, "Ana"), CharacterAdded(OGRE, "Ogre", True), *events)


def test_a_newcomer_is_added_then_filled_in_then_seated(given):
    assert given().when(Add((Newcomer(3, "Bo", False, (Setting("str", 2),)), Newcomer(4, "Rat", True)))) == [
        CharacterAdded(3, "Bo"),
        StatSet(3, "str", 2),
        CharacterSeated(3),
        CharacterAdded(4, "Rat", True),
        CharacterSeated(4),
    ]


def test_names_differ_by_more_than_case_and_accents(given):
    given().refuses(Add((Newcomer(3, "ÁNA"),)), saying="already a Ana")
    given().refuses(Rename(OGRE, "ana"), saying="already a Ana")


def test_a_removed_character_keeps_their_name(given):
    given(CharacterRemoved(ANA)).refuses(Add((Newcomer(3, "Ana"),)), saying="return Ana")


def test_an_id_is_never_given_twice(given):
    given().refuses(Add((Newcomer(OGRE, "Bo"),)), saying="id is taken")


def test_a_renaming_records_both_names(given):
    assert given().when(Rename(ANA, "Anne")) == [CharacterRenamed(ANA, "Ana", "Anne")]


@pytest.mark.parametrize(
    "command", [Rename(0, "Bo"), Remove((0,)), Damage((0,), 1), Set((Change(0, (Setting("str", 1),)),))]
)
def test_the_gm_has_no_sheet(given, command):
    given().refuses(command, saying="gm has no sheet")


def test_the_removed_take_no_part_until_they_return(given):
    table = given()
    assert table.when(Remove((ANA,))) == [CharacterRemoved(ANA)]
    table.refuses(Roll(ANA, "d6"), "3", saying="was removed")
    assert table.when(Return((ANA,))) == [CharacterReturned(ANA)]
    table.refuses(Return((ANA,)), saying="has not been removed")


def test_damage_marks_each_target_in_full(given):
    assert given().when(Damage((OGRE, ANA), 3)) == [DamageMarked(OGRE, 3), DamageMarked(ANA, 3)]


def test_healing_stops_at_no_damage(given):
    assert given(DamageMarked(ANA, 3)).when(Heal((ANA, OGRE), 9)) == [DamageHealed(ANA, 3), DamageHealed(OGRE, 0)]


@pytest.mark.parametrize(
    ("target", "rule", "outcome"), [(9, "reached", "success"), (10, "missed", "failure"), (None, "no-target", None)]
)
def test_a_roll_succeeds_by_reaching_its_target(given, target, rule, outcome):
    terms = Term("faces", 7, "2d6"), Term("stat", 2, "str", 2)
    side = Tally(ANA, "entered", (Face(6, 3), Face(6, 4)), terms, 9)
    assert given(StatSet(ANA, "str", 2)).when(Roll(ANA, "2d6+@str", target), "3 4") == [
        DiceRolled(ANA, side=0, source="entered", dice=(6, 6), faces=(3, 4)),
        RollResolved(roll=3, label="2d6+@str", side=side, rule=rule, target=target, outcome=outcome),
    ]


def test_a_roll_adds_only_stats_that_are_on_the_sheet(given):
    given().refuses(Roll(ANA, "@str"), saying="Ana has no str.")
    given().refuses(Roll(0, "@str"), saying="needs a sheet")


def test_a_house_rule_takes_only_its_own_values(given):
    assert given().when(SetRules({"faces": "entered"})) == [RuleSet("faces", "entered")]
    given().refuses(SetRules({"faces": 1}), saying="either or entered, not 1")


def test_notes_and_scenes_are_recorded_word_for_word(given):
    assert given().when(Note("it rains")) == [NoteTaken("it rains")]
    assert given().when(Scene("The mill")) == [SceneOpened("The mill")]


def test_faces_that_nothing_uses_are_refused(given):
    given().refuses(Note("it rains"), "4", saying="Too many faces")
