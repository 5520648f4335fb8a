"""No Simbran command that makes no sense gets past `decide`."""

import pytest

from rollbook.domain.games.shipped import shipped_games
from rollbook.domain.games.simbran.commands import COMMANDS, Ability, Check, Improve, SetTable, TableRow
from rollbook.domain.games.simbran.events import TableSet
from rollbook.domain.table.commands import Modifier, Side
from rollbook.domain.table.events import CharacterAdded, CharacterRemoved, RuleSet, StatSet
from support.near_misses import bad_modifiers, hold_to_oracle, no_stat_name, too_large, unprintable
from support.rules import Given

GAME = shipped_games()["simbran"]

GM, BRUNO, GONE = range(3)
TEXTS = ("climb", "swim", "opens", "DE", "de", "mental", "Hidden")
TAGS = ("", "DE", "mental")
GOOD = [
    Check(Side(BRUNO, (), (Modifier(1, "rope"),)), Ability("climb"), hidden=Modifier(-1), target=50),
    Improve(BRUNO, Ability("climb"), "2d6"),
    SetTable("general", (TableRow(1, "no"), TableRow(4, "yes", True))),
]


def seat():
    sheet = StatSet(BRUNO, "climb", 35, "DE"), StatSet(BRUNO, "swim", "talent"), StatSet(BRUNO, "opens", 90)
    gone = CharacterAdded(GONE, "Gone"), CharacterRemoved(GONE)
    return Given(GAME, CharacterAdded(BRUNO, "Bruno"), *sheet, *gone, RuleSet("improve-at", 1))


def faces_for(command):
    match command:
        case Check(Side(1), Ability("swim")):
            return ""
        case Check():
            return "3" if command.unowned else "50"
        case Improve(expression="2d6"):
            return "3 4"
    return ""


def bad_ability(ability):
    return no_stat_name(ability.name) or ability.name == "opens" or ability.characteristic not in TAGS


def invalid(command):
    match command:
        case Check(side, ability, unowned, hidden, target):
            if side.who not in (GM, BRUNO) or side.stats or too_large(target):
                return True
            if bad_modifiers(side.modifiers) or any(each.label == "Hidden" for each in side.modifiers):
                return True
            if isinstance(hidden, Modifier) and bad_modifiers([hidden]):
                return True
            if ability is None:
                return side.who != GM
            return bad_ability(ability) or unowned == (side.who == BRUNO and ability.name in ("climb", "swim"))
        case Improve(who, ability, expression):
            return (
                who != BRUNO or bad_ability(ability) or ability.name == "swim" or expression not in ("7", "+2", "2d6")
            )
        case SetTable(name, rows):
            return (
                not rows
                or len({row.start for row in rows}) < len(rows)
                or unprintable(name)
                or any(too_large(row.start) or not row.result or unprintable(row.result) for row in rows)
            )


def check_sound(table):
    for stat in table.cast[BRUNO].stats.values():
        assert stat.tag in TAGS
        assert stat.value == "talent" or abs(stat.value) <= 10**9
    assert table.cast[BRUNO].number("opens") == 90
    for each in table.game.tables.values():
        assert each.rows
        assert [row.start for row in each.rows] == sorted({row.start for row in each.rows})
    assert not any(bad_ability(ability) for earned in table.game.earned.values() for ability in earned)


def test_every_command_is_tried():
    assert tuple(map(type, GOOD)) == COMMANDS


@pytest.mark.parametrize("good", GOOD, ids=lambda command: command.verb)
def test_a_command_is_refused_or_leaves_a_sound_table(good):
    accepted, refused = hold_to_oracle(
        good, seat, invalid=invalid, check_sound=check_sound, texts=TEXTS, faces=faces_for
    )
    assert accepted >= 10
    assert refused >= 10


@pytest.mark.parametrize(
    ("command", "saying"),
    [
        (Check(Side(BRUNO)), "one ability"),
        (Check(Side(BRUNO, ("climb",)), Ability("climb")), "one ability"),
        (Check(Side(BRUNO), Ability("opens")), "not an ability"),
        (Check(Side(BRUNO), Ability("ride", "de"), unowned=True), "A characteristic is"),
        (Check(Side(GM, (), (Modifier(-20, "Hidden"),))), "hidden=-20"),
        (SetTable("general", (TableRow(1, ""),)), "needs a result"),
    ],
)
def test_a_refusal_says_what_is_ill_formed(command, saying):
    seat().refuses(command, faces_for(command), saying=saying)


def test_odd_commands_that_a_released_log_can_hold_stay_valid():
    assert seat().when(SetTable("", (TableRow(1, " "),))) == [TableSet("", (TableRow(1, " "),))]
    assert seat().when(Improve(BRUNO, Ability("gm"), "1"))[-1] == StatSet(BRUNO, "gm", 1)
    assert seat().when(Check(Side(GM), unowned=True), "50")[-1].label == " (unowned)"
