"""Commands that no parser has seen. The oracle says, for one fixed table, exactly which are valid."""

from collections import Counter
from random import Random

import pytest

from rollbook.domain.chance.chance import Chance, FromSeed
from rollbook.domain.chance.faces import Address
from rollbook.domain.chance.tally import Tally
from rollbook.domain.games.shipped import shipped_games
from rollbook.domain.games.zuria.commands import (
    COMMANDS,
    Answers,
    AskLanguage,
    Attack,
    Check,
    Defence,
    Effort,
    EndOrder,
    EquipArmour,
    EquipWeapon,
    Hurt,
    Initiative,
    NextTurn,
    Revive,
    Wake,
)
from rollbook.domain.games.zuria.events import (
    ArmourWorn,
    HelpGained,
    MarksSet,
    OrderSet,
    Place,
    RestBegun,
    TurnBegun,
    WeaponEquipped,
)
from rollbook.domain.games.zuria.lists import Weapon
from rollbook.domain.kernel.refusal import Refusal
from rollbook.domain.kernel.value import Value, replace
from rollbook.domain.table.commands import (
    Damage,
    Grant,
    Heal,
    Modifier,
    Side,
)
from rollbook.domain.table.decide import decide
from rollbook.domain.table.events import (
    CharacterAdded,
    CharacterRemoved,
)
from rollbook.domain.table.evolve import evolve
from support.rules import Given
from support.typed_commands import wild

GAME = shipped_games()["zuria"]

GM, MALEN, WOLF, FALLEN, RESTING, GONE = range(6)
SHEETS = {MALEN, WOLF, FALLEN, RESTING}
ABLE = {GM, MALEN, WOLF}
WORDS = ("agility", "indarra", "knife", "axe", "sharp", "firearm")
SEATED = (
    CharacterAdded(MALEN, "Malen"),
    *(CharacterAdded(who, f"Wolf{who}", npc=True) for who in (WOLF, FALLEN, RESTING, GONE)),
    HelpGained(MALEN, 1, "dealt"),
    ArmourWorn(MALEN, "partial"),
    WeaponEquipped(MALEN, Weapon("axe", 3)),
    MarksSet(FALLEN, (3, 3, 1, 1, 1), fallen=True),
    RestBegun(RESTING),
    CharacterRemoved(GONE),
)
IN_TURNS = (
    OrderSet(
        roll=2,
        label="initiative",
        side=Tally(WOLF, None, (), (), 0),
        rule="initiative",
        others=(),
        order=(Place(WOLF, 0, 0),),
    ),
    TurnBegun(WOLF, 1),
)
ONE, OTHER = Effort(Side(MALEN)), Effort(Side(WOLF))
KEEN = Effort(Side(MALEN, ("agility",), (Modifier(1),)), Modifier(2), Modifier(1), Answers(1, 2))
VALID = {
    Check: [Check(KEEN, OTHER), Check(ONE, target=2, secret=True), Check(OTHER, Effort(Side(GM)))],
    Attack: [Attack(KEEN, OTHER), Attack(OTHER, replace(ONE, defence=Defence(guard=True)), unaware=0)],
    Initiative: [Initiative((KEEN, OTHER)), Initiative((ONE,), join=True)],
    EndOrder: [EndOrder()],
    NextTurn: [NextTurn()],
    Hurt: [Hurt((MALEN, WOLF), 4), Hurt((MALEN,), 4, Defence(guard=True))],
    Revive: [Revive(FALLEN)],
    Wake: [Wake(RESTING)],
    AskLanguage: [AskLanguage(MALEN, Answers(2, 2))],
    EquipWeapon: [EquipWeapon((MALEN, WOLF), Weapon("axe", 2))],
    EquipArmour: [EquipArmour((MALEN,), "full", 3), EquipArmour((WOLF,), "torso")],
    Heal: [Heal((MALEN, WOLF), 2)],
    Grant: [Grant(MALEN, 1)],
}


def small(*numbers):
    return all(abs(number or 0) <= 10**9 for number in numbers)


def shown(text):
    return "\x1b" not in text


def targets(who, among=SHEETS):
    return 0 < len(who) == len(set(who)) and set(who) <= among


def answered(answers):
    marks = {each.question: each.right for each in answers.questions}
    if marks and (len(marks), len(marks), sum(marks.values())) != (
        len(answers.questions),
        answers.asked,
        answers.right,
    ):
        return False
    return answers.asked in range(1, 6) and answers.right in range(answers.asked + 1)


def rolls(effort):
    who, stats, modifiers = effort.side.who, effort.side.stats, effort.side.modifiers
    return (
        who in ABLE
        and set(stats) <= (set() if who == GM else {"agility"})
        and all(small(each.value) and shown(each.label) for each in (*modifiers, effort.help, effort.hinder) if each)
        and (not effort.help or (who == MALEN and effort.help.value in (2, 3)))
        and (not effort.hinder or (who == MALEN and effort.hinder.value in (1, 2)))
        and (not effort.language or (answered(effort.language) and effort.side.who not in (GM, WOLF)))
    )


def rolls_unarmed(effort):
    return rolls(effort) and effort.weapon is None and effort.defence is None


def moves_points(effort):
    perfect = effort.language and effort.language.right == effort.language.asked
    return effort.help or effort.hinder or (perfect and effort.side.who == MALEN)


def defends(who, defence):
    return not (defence and (defence.guard or defence.covered)) or (who == MALEN and not defence.direct)


def fights(effort):
    weapon, defence = effort.weapon, effort.defence or Defence()
    return (
        (weapon != "" and shown(weapon) if isinstance(weapon, str) else small(weapon))
        and defends(effort.side.who, defence)
        and not (defence.direct or (defence.guard and effort.help))
    )


def apart(first, second):
    return first.side.who == GM or first.side.who != second.side.who


def is_valid(command, in_turns):
    match command:
        case Check(first, second, target, secret):
            sides = [first, second] if second else [first]
            return (
                all(map(rolls_unarmed, sides))
                and (target is None and apart(first, second) if second else small(target))
                and not (secret and any(map(moves_points, sides)))
            )
        case Attack(first, second, _, unaware):
            held = {"knife", "axe"} if first.side.who == MALEN else {"knife"}
            idle = second == Effort(Side(second.side.who), defence=second.defence) and second.side.who in {GM, *SHEETS}
            return (
                rolls(first)
                and fights(first)
                and fights(second)
                and apart(first, second)
                and (first.weapon in held or not isinstance(first.weapon, str))
                and (rolls(second) if unaware is None else idle and small(unaware))
            )
        case Initiative(efforts, join):
            free = ABLE - {WOLF} if join else ABLE
            return (
                targets([each.side.who for each in efforts], free)
                and all(map(rolls_unarmed, efforts))
                and (in_turns or not join)
            )
        case EndOrder() | NextTurn():
            return in_turns
        case Hurt(who, amount, defence):
            return targets(who) and 0 <= amount <= 10**9 and all(defends(each, defence) for each in who)
        case Heal(who, amount):
            return targets(who, SHEETS - {FALLEN}) and 0 <= amount <= 10**9
        case Revive(who):
            return who == FALLEN
        case Wake(who):
            return who == RESTING
        case AskLanguage(who, answers):
            return who == MALEN and answered(answers)
        case Grant(who, amount):
            return who == MALEN and amount != 0 and -1 <= amount <= 10**9
        case EquipWeapon(who, Weapon(name, damage, modifier, kind)):
            named = name not in ("", "7", "+2") and shown(name)
            return (
                targets(who) and named and 0 <= damage <= 10**9 and small(modifier) and kind in ("", "sharp", "firearm")
            )
        case EquipArmour(who, piece, value):
            return targets(who) and value in ((2, 3, 4) if piece == "full" else (None,))
    return False


def grafts(valid, wild):
    """Each value that is `valid` but for one part, at any depth, taken from `wild`."""
    if isinstance(valid, Value) and type(wild) is type(valid):
        for name in valid.__struct_fields__:
            for part in grafts(getattr(valid, name), getattr(wild, name)):
                yield replace(valid, **{name: part})
    elif valid != wild:
        yield wild
        if isinstance(valid, tuple) and valid and wild:
            yield from ((part, *valid[1:]) for part in grafts(valid[0], wild[0]))


def play(table, command):
    """The table after the command, or None if it is refused."""
    chance = Chance(FromSeed(b"s" * 32, b"", lambda who: Address("table", who.id, 0)))
    try:
        events = decide(GAME.rules, table, command, chance)
    except Refusal:
        return None
    assert events
    return evolve(GAME.rules, table, events)


def assert_sound(table):
    assert set(table.game.sheets) <= SHEETS
    assert not any(character.damage for character in table.cast.values())
    for who, sheet in table.game.sheets.items():
        assert all(0 <= marks <= boxes for marks, boxes in zip(sheet.marks, sheet.track, strict=True))
        assert sheet.help >= 0 if who == MALEN else sheet.help == 0
        assert sheet.marks[-1] or not sheet.fallen
        assert all(weapon.name and weapon.damage >= 0 for weapon in sheet.weapons)
        assert all(0 <= worn.value <= 4 for worn in sheet.armour)
    if order := table.game.order:
        everyone = [place.who for place in order.places]
        assert targets(everyone, ABLE)
        assert order.turn in everyone


@pytest.mark.parametrize("kind", [*COMMANDS, Damage, Heal, Grant], ids=lambda kind: kind.__name__)
def test_a_typed_command_is_accepted_exactly_when_it_is_valid(kind):
    tables = {False: Given(GAME, *SEATED).table, True: Given(GAME, *SEATED, *IN_TURNS).table}
    accepted, random = Counter(), Random(0)
    for in_turns in (False, True) * 50:
        odd = wild(kind, random, WORDS)
        # A wild command is nearly always wrong in several ways, and one refusal would hide the lack of another.
        near = [each for valid in VALID.get(kind, ()) for each in (valid, *grafts(valid, odd))]
        for command in (odd, *near):
            after = play(tables[in_turns], command)
            assert (after is not None) == bool(is_valid(command, in_turns)), command
            accepted[after is not None] += 1
            if after is not None:
                assert_sound(after)
    assert set(accepted) == ({False} if kind is Damage else {False, True})
