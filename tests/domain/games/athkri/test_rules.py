"""Athkri's rules: given events, when a command, then exactly these events."""

import pytest

from rollbook.domain.chance.faces import CardsDrawn, Deck
from rollbook.domain.chance.tally import Face, Tally, Term
from rollbook.domain.games.athkri.commands import Check, DrawDamage, PlayChip, SpendJoker
from rollbook.domain.games.athkri.events import (
    CheckResolved,
    ChipPaid,
    ChipsDealt,
    ChipsDiscarded,
    DamageResolved,
    FaceCardAdded,
    Hand,
    JokerKept,
    JokerSpent,
)
from rollbook.domain.games.shipped import shipped_games
from rollbook.domain.kernel.value import replace
from rollbook.domain.table.commands import Add, Change, Grant, Modifier, Newcomer, Scene, Set, SetRules, Setting, Side
from rollbook.domain.table.events import CharacterAdded, CharacterSeated, DamageMarked, RuleSet, StatSet
from support.rules import Given

GAME = shipped_games()["athkri"]

GM, ANA, BO, OGRE = range(4)
FRESH = Deck(jokers=2)
CHECK = 3
"""The entry of the first command played."""


def given(*events):
    players = [
        fact
        for who, name in ((ANA, "Ana"), (BO, "Bo"))
        for fact in (CharacterAdded(who, name), StatSet(who, "luck", 2), ChipsDealt(who, 2))
    ]
    return Given(GAME, *players, CharacterAdded(OGRE, "Ogre", True), *events)


def after_check(cards, *events, who=ANA):
    table = given(*events)
    table.when(Check(Side(who), 20), cards)
    return table


def drawn(who, cards, **more):
    return CardsDrawn(who, side=0, source="entered", deck=FRESH, cards=tuple(cards.split()), **more)


def verdict(table, command, cards=""):
    result = table.when(command, cards)[-1]
    return result.kept, result.side.total, result.rule


def test_a_check_keeps_the_middle_card_and_adds_stats_and_modifiers():
    faces = Face("card", "9"), Face("card", "3"), Face("card", "5", "kept")
    terms = Term("faces", 5, "kept card"), Term("stat", 2, "luck", 2), Term("modifier", -1, "dark")
    side, hand = Tally(ANA, "entered", faces, terms, 6), Hand(("9", "3", "5"), FRESH, 10)
    assert given().when(Check(Side(ANA, ("luck",), (Modifier(-1, "dark"),)), 6), "9 3 5") == [
        drawn(ANA, "9 3 5"),
        CheckResolved(
            roll=CHECK, label="luck", side=side, rule="reached", target=6, outcome="success", hand=hand, kept=5
        ),
    ]


@pytest.mark.parametrize(("keep", "kept"), [("high", 9), ("low", 3)])
def test_advantage_keeps_the_highest_card_and_disadvantage_the_lowest(keep, kept):
    assert verdict(given(), Check(Side(ANA), keep=keep), "9 3 5") == (kept, kept, "no-target")


def test_a_kept_ten_is_a_critical_and_adds_a_card():
    result = given().when(Check(Side(ANA)), "10 10 2 7")[-1]
    assert result.critical
    assert result.side.terms == (Term("faces", 10, "kept card"), Term("faces", 7, "critical's extra card"))


def test_a_face_card_raises_the_critical_unless_the_house_keeps_tens():
    assert verdict(given(FaceCardAdded("J")), Check(Side(ANA)), "10 10 2") == (10, 10, "no-target")
    table = given(FaceCardAdded("J"), RuleSet("critical", "ten-or-more"))
    assert verdict(table, Check(Side(ANA)), "10 10 2 7") == (10, 17, "no-target")


@pytest.mark.parametrize(("cards", "rule"), [("1 1 5", "fumble"), ("1 1 6", "reached")])
def test_a_kept_one_fumbles_unless_the_next_card_is_six_or_more(cards, rule):
    assert verdict(given(), Check(Side(ANA), 1), cards) == (1, 1, rule)


@pytest.mark.parametrize(("who", "keeps"), [(ANA, [JokerKept(ANA)]), (OGRE, [])])
def test_a_joker_fails_the_check_and_only_a_player_keeps_it(who, keeps):
    cards = ("joker", "9", "9")
    side, hand = Tally(who, "entered", tuple(Face("card", card) for card in cards), (), None), Hand(cards, FRESH, 10)
    failed = CheckResolved(roll=CHECK, label="", side=side, rule="joker", outcome="failure", hand=hand, settled=True)
    assert given().when(Check(Side(who)), "joker 9 9") == [drawn(who, "joker 9 9"), failed, *keeps]


def test_a_second_joker_counts_as_an_ace():
    assert verdict(given(JokerKept(ANA)), Check(Side(ANA)), "joker 7 8") == (7, 7, "no-target")


def test_a_players_check_cannot_be_secret():
    given().refuses(Check(Side(ANA), secret=True), "2 5 9", saying="cannot be secret")


@pytest.mark.parametrize(
    ("payer", "paid", "kept"),
    [(ANA, ChipPaid(ANA, GM, "high"), 9), (BO, ChipPaid(BO, GM, "low"), 2), (GM, ChipPaid(GM, ANA, "low"), 2)],
)
def test_the_rollers_chip_keeps_high_and_any_other_keeps_low(payer, paid, kept):
    payment, result = after_check("2 5 9", ChipsDealt(GM, 1), ChipsDiscarded(ANA, 1)).when(PlayChip(payer, CHECK))
    assert (payment, result.roll, result.kept) == (paid, CHECK, kept)


def test_chips_cancel_each_other_and_do_not_stack():
    table = after_check("2 5 9")
    table.when(PlayChip(ANA, CHECK))
    table.refuses(PlayChip(ANA, CHECK), saying="high card has already been called")
    assert verdict(table, PlayChip(BO, CHECK)) == (5, 5, "missed")


def test_a_chip_that_makes_a_critical_draws_from_what_is_left():
    *facts, result = after_check("2 5 10").when(PlayChip(ANA, CHECK), "4")
    assert facts == [ChipPaid(ANA, GM, "high"), drawn(ANA, "4", out=("2", "5", "10"))]
    assert result.side.total == 14


def test_the_gms_check_takes_no_chip():
    after_check("2 5 9", who=OGRE).refuses(PlayChip(ANA, CHECK), saying="is the GM's")


def test_a_scene_closes_the_check():
    table = after_check("2 5 9")
    table.when(Scene("Elsewhere"))
    table.refuses(PlayChip(ANA, CHECK), saying="not open")


def test_a_joker_makes_its_holders_check_succeed():
    table = after_check("2 5 9", JokerKept(ANA), JokerKept(BO))
    settled = replace(*table.table.game.checks.values(), outcome="success", rule="joker-succeed", settled=True)
    table.refuses(SpendJoker(BO, "succeed", CHECK), saying="only its holder's")
    assert table.when(SpendJoker(ANA, "succeed", CHECK)) == [JokerSpent(ANA, "succeed"), settled]
    table.refuses(PlayChip(BO, CHECK), saying="A Joker settled")


def test_a_joker_that_spoils_a_check_passes_to_its_victim():
    table = after_check("2 5 9", JokerKept(BO))
    spoilt = replace(*table.table.game.checks.values(), rule="joker-fail", settled=True)
    assert table.when(SpendJoker(BO, "fail", CHECK)) == [JokerSpent(BO, "fail"), spoilt, JokerKept(ANA)]


@pytest.mark.parametrize(
    ("faces", "bought"), [("", FaceCardAdded("J")), ("J", FaceCardAdded("Q")), ("JQK" * 4, ChipsDealt(ANA, 1))]
)
def test_a_joker_buys_the_next_face_card_or_a_chip_once_all_are_in(faces, bought):
    table = given(*map(FaceCardAdded, faces), JokerKept(ANA), ChipsDiscarded(ANA, 1))
    assert table.when(SpendJoker(ANA, "face")) == [JokerSpent(ANA, "face"), bought]


def test_damage_draws_again_on_a_ten_and_takes_off_four():
    faces = Face("card", "10", "exploded"), Face("card", "3")
    terms = Term("faces", 13, "cards"), Term("modifier", 1), Term("rule", -4, "cards stand in for d6")
    assert given().when(DrawDamage((OGRE,), 1, 1), "10 3") == [
        drawn(GM, "10 3"),
        DamageResolved(roll=CHECK, label="damage 1d6+1", side=Tally(GM, "entered", faces, terms, 10), rule="damage"),
        DamageMarked(OGRE, 10),
    ]


def test_damage_is_at_least_one():
    _, result, marked = given().when(DrawDamage((OGRE,), 1), "2")
    assert (result.side.terms[-1], marked) == (Term("rule", 3, "damage is at least 1"), DamageMarked(OGRE, 1))


def test_a_new_player_is_dealt_their_luck_in_chips():
    assert given().when(Add((Newcomer(4, "Cy", False, (Setting("luck", 3),)),))) == [
        CharacterAdded(4, "Cy"),
        StatSet(4, "luck", 3),
        CharacterSeated(4),
        ChipsDealt(4, 3),
    ]


def test_nobody_holds_more_chips_than_their_luck():
    given().refuses(Grant(ANA, 1), saying="no more than their luck, 2")
    assert given().when(Set((Change(ANA, (Setting("luck", 1),)),))) == [StatSet(ANA, "luck", 1), ChipsDiscarded(ANA, 1)]


def test_turning_chips_off_gathers_them_in():
    assert given().when(SetRules({"chips": "off"})) == [
        RuleSet("chips", "off"),
        ChipsDiscarded(ANA, 2),
        ChipsDiscarded(BO, 2),
    ]
