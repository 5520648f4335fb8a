"""Simbran's rules: given events, when a command, then exactly these events."""

import pytest

from rollbook.domain.chance.faces import DiceRolled
from rollbook.domain.chance.tally import Face, Tally, Term
from rollbook.domain.games.shipped import shipped_games
from rollbook.domain.games.simbran.commands import Ability, Check, Improve, SetTable, TableRow
from rollbook.domain.games.simbran.events import CheckResolved, ImprovementEarned, ImprovementUsed, TableSet
from rollbook.domain.kernel.value import replace
from rollbook.domain.table.commands import Change, Modifier, Set, Setting, Side
from rollbook.domain.table.events import CharacterAdded, RuleSet, StatSet
from rollbook.domain.table.results import RollResolved
from support.rules import Given

GAME = shipped_games()["simbran"]

BRUNO = 1
CLIMB = Check(Side(BRUNO), Ability("climb"))
RIDE = Check(Side(BRUNO), Ability("ride"), unowned=True)
GENERAL = TableSet("general", (TableRow(50, "half", False), TableRow(100, "done", True)))


def given(*events):
    sheet = StatSet(BRUNO, "climb", 35, "DE"), StatSet(BRUNO, "swim", "talent")
    return Given(GAME, CharacterAdded(BRUNO, "Bruno"), *sheet, *events)


def rolled(*faces, die=100):
    return DiceRolled(BRUNO, side=0, source="entered", dice=tuple(die for _ in faces), faces=faces)


def one_die(face, *terms, label="climb", **verdict):
    """The events of a check whose roll did not open."""
    total = face + sum(term.value for term in terms)
    side = Tally(BRUNO, "entered", (Face(100, face),), (Term("faces", face, "dice"), *terms), total)
    return [rolled(face), CheckResolved(roll=3, label=label, side=side, **verdict)]


def climbed(face, *terms, **verdict):
    return one_die(face, Term("stat", 35, "climb", 2), *terms, **verdict)


def test_a_check_adds_the_ability_and_modifiers_to_a_d100():
    check = Check(Side(BRUNO, (), (Modifier(10, "rope"),)), Ability("climb"), target=100)
    assert given().when(check, "55") == climbed(
        55, Term("modifier", 10, "rope"), rule="reached", target=100, outcome="success"
    )


def test_a_die_of_96_or_more_is_rolled_again_and_added():
    dice, result = given().when(CLIMB, "96 100 2")
    assert (dice, result.side.total, result.open, result.fumble) == (rolled(96, 100, 2), 233, True, False)


def test_a_first_die_of_five_or_less_fumbles_whatever_the_total():
    assert given().when(replace(CLIMB, target=1), "5") == climbed(
        5, rule="fumble", target=1, outcome="failure", fumble=True, fumble_kind="physical-owned"
    )
    assert given().when(CLIMB, "6") == climbed(6, rule="unjudged")


def test_an_unowned_ability_fumbles_up_to_twenty():
    assert given().when(RIDE, "20") == one_die(
        20, label="ride (unowned)", rule="fumble", outcome="failure", fumble=True, fumble_kind="unowned"
    )


def test_an_unowned_ability_fails_under_96_and_reads_no_table():
    assert given(GENERAL).when(RIDE, "95") == one_die(95, label="ride (unowned)", rule="unowned", outcome="failure")


def test_unowned_must_agree_with_the_sheet():
    given().refuses(replace(CLIMB, unowned=True), "50", saying="owns climb")
    given().refuses(replace(RIDE, unowned=False), "50", saying="does not own ride")


def test_a_talent_succeeds_with_no_roll():
    assert given().when(Check(Side(BRUNO), Ability("swim"))) == [
        CheckResolved(roll=3, label="swim", side=Tally(BRUNO, None, (), (), None), rule="talent", outcome="success")
    ]


def test_a_blessing_moves_the_open_range_and_luck_the_fumble_range():
    assert given(StatSet(BRUNO, "opens", 90)).when(CLIMB, "90 1")[0] == rolled(90, 1)
    assert given(StatSet(BRUNO, "fumbles", 3)).when(CLIMB, "4") == climbed(4, rule="unjudged")


@pytest.mark.parametrize(
    ("face", "result", "outcome"), [(6, "half", "failure"), (64, "half", "failure"), (65, "done", "success")]
)
def test_a_total_reads_the_last_row_it_reaches_or_else_the_first(face, result, outcome):
    assert given(GENERAL).when(CLIMB, str(face)) == climbed(
        face, rule="table", outcome=outcome, table="general", result=result
    )


def test_a_target_comes_before_the_abilitys_table_and_that_before_the_general_one():
    tables = GENERAL, TableSet("climb", (TableRow(1, "up"),))
    assert given(*tables).when(CLIMB, "50") == climbed(50, rule="table", table="climb", result="up")
    assert given(*tables).when(replace(CLIMB, target=99), "50") == climbed(
        50, rule="missed", target=99, outcome="failure"
    )


def test_a_hidden_modifier_counts_as_a_term_of_its_own():
    assert given().when(replace(CLIMB, hidden=Modifier(-20, "ice")), "50") == climbed(
        50, Term("hidden", -20, "ice"), rule="unjudged"
    )


def test_reaching_the_houses_threshold_earns_an_improvement():
    rule = RuleSet("improve-at", 85)
    assert given(rule).when(CLIMB, "49") == climbed(49, rule="unjudged")
    assert given(rule).when(CLIMB, "50") == [
        *climbed(50, rule="unjudged", improvement=True),
        ImprovementEarned(BRUNO, Ability("climb", "DE")),
    ]


def test_improving_uses_the_earned_roll_and_can_put_an_ability_on_the_sheet():
    ride = Ability("ride", "DE")
    assert given(ImprovementEarned(BRUNO, ride)).when(Improve(BRUNO, Ability("ride"), "d4"), "3") == [
        rolled(3, die=4),
        RollResolved(
            roll=3,
            label="d4",
            side=Tally(BRUNO, "entered", (Face(4, 3),), (Term("faces", 3, "d4"),), 3),
            rule="no-target",
        ),
        ImprovementUsed(BRUNO, ride),
        StatSet(BRUNO, "ride", 3, "DE"),
    ]


def test_a_talent_cannot_be_improved():
    given().refuses(Improve(BRUNO, Ability("swim"), "1"), saying="cannot be improved")


def test_a_new_value_keeps_the_characteristic():
    assert given().when(Set((Change(BRUNO, (Setting("climb", 40),)),))) == [StatSet(BRUNO, "climb", 40, "DE")]


def test_a_range_takes_any_reason_as_its_tag_but_stays_within_its_limits():
    assert given().when(Set((Change(BRUNO, (Setting("opens", 90, "blessed"),)),))) == [
        StatSet(BRUNO, "opens", 90, "blessed")
    ]
    given().refuses(Set((Change(BRUNO, (Setting("opens", 50),)),)), saying="from 51 to 100")


def test_a_tables_rows_are_recorded_in_order():
    assert given().when(SetTable("general", GENERAL.rows[::-1])) == [GENERAL]
