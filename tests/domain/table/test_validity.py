"""No shared command that makes no sense gets past `decide`, in any game."""

import re
import unicodedata
from random import Random

import pytest

from rollbook.domain.games.shipped import shipped_games
from rollbook.domain.table.commands import (
    COMMANDS,
    Add,
    Adjust,
    Adjustment,
    Change,
    Damage,
    Erasure,
    Grant,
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
    Step,
    Unset,
)
from rollbook.domain.table.events import (
    CharacterAdded,
    CharacterRemoved,
    CharacterRenamed,
    DamageMarked,
    NoteTaken,
    StatSet,
)
from support.near_misses import bad_targets, hold_to_oracle, no_stat_name, too_large, unprintable
from support.rules import Given
from support.typed_commands import wild

GAMES = shipped_games()
TEXTS = ("luck", "Luck", "suerte", "opens", "OPENS", "talent", "DE", "Zoe\u0301", "A  B", "AUTO", "=", "-1:x", "a\nb")
RULE_TEXTS = ("faces", "Faces", "entered", "chips", "off", "help", "improve-at")
HOUSE = {"athkri": {"chips": "off"}, "simbran": {"improve-at": "off"}, "zuria": {}, "dice": {}}
NUMBER_RULES = {("zuria", "help"), ("simbran", "improve-at")}
PRESENT, REMOVED = (1, 2), (3,)
GOOD = [
    Add((Newcomer(4, "Zoe", False, (Setting("grit", 2),)),)),
    Set((Change(1, (Setting("grit", 2),)),)),
    Adjust((Adjustment(1, (Step("luck", -1),), (Setting("grit", 2),)),)),
    Unset((Erasure(1, ("luck",)),)),
    SetRules({"faces": "entered"}),
    Rename(1, "Zoe"),
    Remove((1,)),
    Return((3,)),
    Roll(1, "2d6", 7),
    Damage((1,), 2),
    Heal((1,), 1),
    Grant(1, 1),
    Note("rain"),
    Scene("The mill"),
]


def seat(game):
    cast = CharacterAdded(1, "Ana"), CharacterAdded(2, "Ogre", True), CharacterAdded(3, "Bo"), CharacterRemoved(3)
    table = Given(GAMES[game], *cast, StatSet(1, "luck", 3))
    if game == "zuria":
        table.when(Set((Change(1, (Setting("marks", "3/1/0/0/0"),)),)))
    return table


def bad_name(name):
    return (
        not 1 <= len(name) <= 80
        or unprintable(name)
        or re.search(r"^ | $|  |[\t\n]|^[+-]?\d+$|^[+-]\d+:", name)
        or not unicodedata.is_normalized("NFC", name)
        or name.lower() in ("gm", "vs", "auto", "=")
    )


def bad_setting(game, setting):
    name, value, tag = setting.name, setting.value, setting.tag
    if no_stat_name(name) or len(name) > 80 or name.lower() in ("gm", "vs", "auto"):
        return True
    if too_large(value) or unprintable(value, tag) or (game == "athkri" and name in ("Luck", "suerte")):
        return True
    if value in ("2d6", "@luck") and not tag and name.lower() != "opens":
        return game == "athkri" and name == "luck"
    if game != "simbran":
        return isinstance(value, str) or tag
    if name.lower() == "opens":
        return name != "opens" or value not in range(51, 101)
    return (isinstance(value, str) and value != "talent") or tag not in ("", "DE")


def bad_settings(game, settings):
    return len({each.name.lower() for each in settings}) < len(settings) or any(
        bad_setting(game, each) for each in settings
    )


def bad_adjustment(game, adjustment):
    """Ana's luck is the only stat on any sheet. In Athkri everyone else's counts as 0."""
    if [step.name.lower() for step in adjustment.steps] != ["luck"] or (adjustment.who != 1 and game != "athkri"):
        return True
    [step] = adjustment.steps
    luck = step.amount + (3 if adjustment.who == 1 else 0)
    return too_large(step.amount) or bad_settings(game, [*adjustment.settings, Setting(step.name, luck)])


def bad_rule(game, name, value):
    if isinstance(value, int):
        return (game, name) not in NUMBER_RULES or value < 0 or too_large(value)
    return {"faces": "entered", **HOUSE[game]}.get(name) != value


def invalid(game, command):
    match command:
        case Add(newcomers):
            names = ["ana", "ogre", "bo", *(each.name.lower() for each in newcomers)]
            return (
                bad_targets([each.id for each in newcomers], range(4, 10**9 + 1))
                or len(set(names)) < len(names)
                or any(bad_name(each.name) or bad_settings(game, each.settings) for each in newcomers)
            )
        case Set(changes):
            return bad_targets([each.who for each in changes], PRESENT + REMOVED) or any(
                not each.settings or bad_settings(game, each.settings) for each in changes
            )
        case Adjust(adjustments):
            return bad_targets([each.who for each in adjustments], PRESENT + REMOVED) or any(
                bad_adjustment(game, each) for each in adjustments
            )
        case Unset(erasures):
            return bad_targets([each.who for each in erasures], PRESENT) or any(
                each.who != 1 or [name.lower() for name in each.stats] != ["luck"] for each in erasures
            )
        case SetRules(rules):
            return not rules or any(bad_rule(game, *rule) for rule in rules.items())
        case Rename(who, name):
            return who not in PRESENT + REMOVED or bad_name(name) or (name.lower() == "ana" and who != 1)
        case Remove(targets):
            return bad_targets(targets, PRESENT)
        case Return(targets):
            return bad_targets(targets, REMOVED)
        case Roll(who, expression, target):
            return who not in (0, *PRESENT) or too_large(target) or expression not in ("7", "+2", "2d6", "@luck")
        case Damage(targets, amount) | Heal(targets, amount):
            return bad_targets(targets, PRESENT) or amount < 0 or too_large(amount)
        case Grant(who, amount):
            return game in ("simbran", "dice") or who not in (0, *PRESENT) or too_large(amount)
        case Note(text) | Scene(text):
            return text.isspace() or not text or unprintable(text)


def check_sound(game, table):
    assert table.rules.keys() == seat(game).table.rules.keys()
    assert len({each.name.lower() for each in table.cast.values()}) == len(table.cast)
    for who, character in table.cast.items():
        assert who == character.id > 0
        assert character.damage >= 0
        assert not bad_name(character.name)
        assert not any(bad_setting(game, stat) for stat in character.stats.values())


def test_every_shared_command_is_tried():
    assert tuple(map(type, GOOD)) == COMMANDS


@pytest.mark.parametrize("good", GOOD, ids=lambda command: command.tag())
@pytest.mark.parametrize("game", GAMES.names)
def test_a_shared_command_is_refused_or_leaves_a_sound_table(game, good):
    accepted, refused = hold_to_oracle(
        good,
        lambda: seat(game),
        invalid=lambda command: invalid(game, command),
        check_sound=lambda table: check_sound(game, table),
        texts=RULE_TEXTS if isinstance(good, SetRules) else TEXTS,
        faces=lambda command: "3 4" if isinstance(command, Roll) and command.expression == "2d6" else "",
        examples=150 if isinstance(good, Add | Set) else 50,
    )
    never_played = (game, good.verb) in {("simbran", "grant"), ("dice", "grant"), ("zuria", "damage")}
    assert refused
    assert accepted or never_played


@pytest.mark.parametrize(
    ("name", "saying"),
    [
        *((name, "from 1 to 80 characters") for name in ("", "x" * 81)),
        *((name, "single spaces between its words") for name in (" ", " Zoe", "Zoe\u0301")),
        *((name, "means something else") for name in ("gm", "GM", "=", "7", "+2:why")),
        ("a\x1bb", "cannot be shown"),
    ],
)
def test_a_name_that_no_line_could_hold_is_refused(name, saying):
    seat("dice").refuses(Add((Newcomer(4, name),)), saying=saying)
    seat("dice").refuses(Rename(1, name), saying=saying)


@pytest.mark.parametrize(
    ("game", "command", "saying"),
    [
        ("dice", Add(tuple(Newcomer(4 + at, f"Rat{at}") for at in range(1001))), "at most 1,000"),
        ("dice", Note("x" * 10_001), "at most 10,000"),
        ("dice", Roll(1, "7[a\x1bb]"), "U+001B"),
        ("dice", SetRules({"Faces": "entered"}), "written faces"),
        ("dice", Set((Change(1, (Setting("grit", 1), Setting("Grit", 2))),)), "given twice"),
        ("dice", Set((Change(1, (Setting("grit", 1, "DE"),)),)), "whole number"),
        ("athkri", Set((Change(1, (Setting("Luck", 0),)),)), "written luck"),
        ("simbran", Set((Change(1, (Setting("OPENS", 1),)),)), "written opens"),
        ("simbran", SetRules({"improve-at": 10**9 + 1}), "no further"),
    ],
)
def test_a_refusal_says_what_is_ill_formed(game, command, saying):
    seat(game).refuses(command, saying=saying)


@pytest.mark.parametrize(
    ("command", "fact"),
    [
        (Note("two\n\tlines"), NoteTaken("two\n\tlines")),
        (Rename(1, "--npc"), CharacterRenamed(1, "Ana", "--npc")),
        (Rename(1, "7:30"), CharacterRenamed(1, "Ana", "7:30")),
        (Rename(1, "ANA"), CharacterRenamed(1, "Ana", "ANA")),
        (Set((Change(1, (Setting("hp-", -(10**9)),)),)), StatSet(1, "hp-", -(10**9))),
        (Set((Change(1, (Setting("climb ", 1),)),)), StatSet(1, "climb ", 1)),
        (Damage((1,), 0), DamageMarked(1, 0)),
    ],
)
def test_odd_commands_that_a_released_log_can_hold_stay_valid(command, fact):
    assert seat("simbran").when(command) == [fact]


@pytest.mark.parametrize("game", GAMES.names)
def test_another_games_command_is_refused(game):
    foreign = [kind for other in GAMES if other.name != game for kind in other.rules.commands]
    random = Random(0)
    for kind in foreign * 5:
        seat(game).refuses(wild(kind, random), saying="has no such command")
