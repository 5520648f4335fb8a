"""No Athkri command that makes no sense gets past `decide`."""

import pytest

from rollbook.domain.games.athkri.commands import COMMANDS, Check, DrawDamage, DrawDamageBy, PlayChip, SpendJoker
from rollbook.domain.games.athkri.events import ChipsDealt, JokerKept
from rollbook.domain.games.shipped import shipped_games
from rollbook.domain.table.commands import Modifier, Side
from rollbook.domain.table.events import CharacterAdded, CharacterRemoved, StatSet
from support.near_misses import bad_modifiers, bad_targets, hold_to_oracle, too_large
from support.rules import Given

GAME = shipped_games()["athkri"]

GM, ANA, BO, OGRE, GONE = range(5)
OPEN = 3
GOOD = [
    Check(Side(ANA, ("luck",), (Modifier(1, "dark"),)), 7),
    PlayChip(ANA, OPEN),
    SpendJoker(ANA, "succeed", OPEN),
    DrawDamage((OGRE,), 2, 1),
    DrawDamageBy((OGRE,), "2d6", ANA),
]


def seat():
    cast = [CharacterAdded(who, name, who == OGRE) for who, name in enumerate(("Ana", "Bo", "Ogre", "Gone"), 1)]
    holdings = [fact for who in (ANA, BO) for fact in (StatSet(who, "luck", 2), ChipsDealt(who, 1), JokerKept(who))]
    table = Given(GAME, *cast, *holdings, ChipsDealt(GM, 1), CharacterRemoved(GONE))
    table.when(Check(Side(ANA), 7), "2 5 9")
    return table


def cards_for(command):
    if isinstance(command, DrawDamage):
        return " ".join(("23456789" * 4)[: max(command.cards, 0)])
    if isinstance(command, DrawDamageBy):
        return "2 3"
    return "2 5 9" if isinstance(command, Check) else ""


def invalid(command):
    match command:
        case Check(side, target, _, secret):
            return (
                side.who not in (GM, ANA, BO, OGRE)
                or any(stat != "luck" or side.who == GM for stat in side.stats)
                or bad_modifiers(side.modifiers)
                or too_large(target)
                or (secret and side.who in (ANA, BO))
            )
        case PlayChip(payer, check, keep):
            return payer not in (GM, ANA, BO) or check != OPEN or keep == ("low" if payer == ANA else "high")
        case SpendJoker(who, use, check):
            allowed = (ANA, "face", None), (BO, "face", None), (ANA, "succeed", OPEN), (BO, "fail", OPEN)
            return (who, use, check) not in allowed
        case DrawDamage(targets, cards, bonus):
            return bad_targets(targets, (ANA, BO, OGRE)) or not 1 <= cards <= 30 or too_large(bonus)
        case DrawDamageBy(targets, expression, by):
            return bad_targets(targets, (ANA, BO, OGRE)) or expression != "2d6" or by not in (GM, ANA, BO, OGRE)


def check_sound(table):
    assert table.game.deck.jokers + len(table.game.holders) == 2
    assert table.game.holders <= {ANA, BO}
    assert sum(table.game.chips.values()) == 3
    assert min(table.game.chips.values()) >= 0
    assert all(character.damage >= 0 for character in table.cast.values())


def test_every_command_is_tried():
    assert tuple(map(type, GOOD)) == COMMANDS


@pytest.mark.parametrize("good", GOOD, ids=lambda command: command.tag())
def test_a_command_is_refused_or_leaves_a_sound_table(good):
    accepted, refused = hold_to_oracle(
        good, seat, invalid=invalid, check_sound=check_sound, texts=("luck", "suerte"), faces=cards_for
    )
    assert accepted >= 2
    assert refused >= 10


@pytest.mark.parametrize(
    ("command", "saying"),
    [
        (SpendJoker(ANA, "face", OPEN), "not played on a check"),
        (SpendJoker(ANA, "succeed"), "which check"),
        (Check(Side(GM, ("luck",))), "gm has no sheet"),
        (Check(Side(ANA, ("suerte",))), "has no suerte"),
        (DrawDamage((OGRE, OGRE), 1), "none of them twice"),
    ],
)
def test_a_refusal_says_what_is_ill_formed(command, saying):
    seat().refuses(command, cards_for(command), saying=saying)


def test_a_stat_named_twice_counts_twice_as_a_released_log_may_have_it():
    assert seat().when(Check(Side(ANA, ("luck", "luck"))), "2 5 9")[-1].side.total == 9
