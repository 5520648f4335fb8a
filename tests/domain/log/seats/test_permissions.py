"""Given seats, when an actor gives a typed command, then facts or a refusal."""

import pytest

from rollbook.domain.features.counters.rules import Rest, Spend
from rollbook.domain.features.decks.rules import DiscardCards, GiveCards
from rollbook.domain.games.athkri.commands import Check, PlayChip, SpendJoker
from rollbook.domain.games.simbran import commands as simbran
from rollbook.domain.log.commands import (
    Cut,
    Dispute,
    End,
    Redo,
    RenewKeys,
    Reveal,
    Ruling,
    SealedLine,
    SecretLine,
    Undo,
    Unseat,
)
from rollbook.domain.log.entry import Amend, Ask, Request
from rollbook.domain.log.events import CutMade, KeyUsed, SeatRevoked
from rollbook.domain.table.commands import (
    Add,
    Damage,
    Heal,
    Modifier,
    Newcomer,
    Note,
    Remove,
    Rename,
    Roll,
    Scene,
    SetRules,
    Setting,
    Side,
)
from rollbook.domain.table.state import GM
from support.log import SALT, Log, from_ana, said, taking, with_bits

ANA, BO, OGRE = 1, 2, 3
SHEET = (Setting("luck", 2), Setting("slots", "2/2"))
CHECK = 4


@pytest.fixture
def log():
    cast = Newcomer(ANA, "Ana", settings=SHEET), Newcomer(BO, "Bo", settings=SHEET), Newcomer(OGRE, "Ogre", npc=True)
    return Log("athkri", Add(cast), taking(ANA), said(Check(Side(ANA), 9), "2 3 9"))


def own_lines(who):
    return [
        (Roll(who, "d6"), "4"),
        (Check(Side(who)), "2 3 4"),
        (PlayChip(who, CHECK), ""),
        (Spend(who, "slots"), ""),
        (Cut(who, "walrus"), ""),
        (Dispute(CHECK, who), ""),
    ]


@pytest.mark.parametrize(("command", "faces"), own_lines(ANA))
def test_a_seat_plays_its_own_character_as_the_gm_would(log, command, faces):
    assert log.decide(from_ana(command, faces)).facts == log.decide(said(command, faces)).facts


@pytest.mark.parametrize("who", [BO, OGRE, GM])
def test_a_seat_plays_nobody_else(log, who):
    more = [SpendJoker(who, "face"), DiscardCards(who), GiveCards(who, ANA)]
    for command, faces in [*own_lines(who), *((each, "") for each in more)]:
        log.refuses(from_ana(command, faces), saying="only what is Ana's")


@pytest.mark.parametrize(
    "command",
    [
        *[Undo(), Redo(), End(), Reveal(), Ruling(CHECK, "success"), Amend(CHECK, said(Check(Side(ANA), 2)))],
        *[Unseat((ANA,)), RenewKeys(SALT), Ask(Roll(ANA, "d6"), ANA), SecretLine(), Note("hello"), Scene("Next")],
        *[Damage((BO,), 1), Heal((ANA,), 1), Rest((ANA,), ("slots",)), Rename(ANA, "Ane"), Remove((BO,))],
        *[SetRules({"phones": "free"}), Add((Newcomer(4, "Cy"),))],
    ],
    ids=lambda command: type(command).__name__,
)
def test_the_rest_is_the_gms(log, command):
    log.refuses(from_ana(command), saying="A seat cannot use")


@pytest.mark.parametrize("option", [{"secret": True}, {"after": 2}, {"rejudge": True}, {"batch": 5}])
def test_a_seat_keeps_no_secret_and_corrects_nothing(log, option):
    log.refuses(from_ana(Roll(ANA, "d6"), "4", **option), saying="one open line")


def test_a_seat_gives_itself_no_hidden_modifier():
    log = Log("simbran", Add((Newcomer(ANA, "Ana", settings=(Setting("climb", 30),)),)), taking(ANA))
    helped = simbran.Check(Side(ANA), simbran.Ability("climb"), hidden=Modifier(20))
    log.refuses(from_ana(helped, "50"), saying="Only the GM gives a hidden modifier")


def test_a_seat_seals_nothing_unless_it_is_called(log):
    log.refuses(from_ana(SealedLine("roll")), saying="must call for it")


def test_an_actor_needs_a_seat_and_a_request(log):
    log.refuses(from_ana(Cut(BO, "walrus"), actor=BO), saying="no seat")
    log.refuses(from_ana(Cut(ANA, "walrus"), request=None), saying="comes with the request")
    assert log.when(from_ana(Cut(ANA, "walrus"))) == [CutMade(ANA, "walrus")]
    log.refuses(from_ana(Cut(ANA, "again")), saying="that id")
    assert log.when(Unseat((ANA,))) == [SeatRevoked(ANA)]
    log.refuses(from_ana(Cut(ANA, "later"), request=Request("another-request")), saying="no seat")


def test_the_gm_sends_no_request_and_a_seat_is_taken_by_its_own_player(log):
    log.refuses(from_ana(Roll(ANA, "d6"), actor=GM), saying="own device")
    log.refuses(taking(BO).command, saying="own device")
    log.refuses(taking(BO, actor=ANA), saying="its own player")
    log.refuses(taking(OGRE), saying="GM's character")


def test_a_call_lets_its_seat_make_that_one_roll_once(log):
    log.when(Ask(Roll(OGRE, "d6"), ANA))
    log.when(Ask(Roll(BO, "d6"), BO))
    log.refuses(from_ana(Roll(BO, "d6"), "4", call=6), saying="not for your seat")
    log.refuses(from_ana(Roll(OGRE, "d4"), "4", call=5), saying="own to spend")
    log.refuses(from_ana(Damage((BO,), 9), call=5), saying="own to spend")
    used, rolled, _ = log.when(with_bits(log, from_ana(Roll(OGRE, "d6"), call=5)))
    assert (type(used), used.who, rolled.who, rolled.source) == (KeyUsed, ANA, OGRE, "joint")
    log.refuses(from_ana(Roll(OGRE, "d6"), "4", call=5), saying="answered at entry 7")


def test_under_phones_calls_a_seat_still_plays_what_is_no_roll(log):
    log.when(SetRules({"phones": "calls"}))
    log.refuses(from_ana(Check(Side(ANA)), "2 3 4"), saying="only when the GM calls")
    assert log.when(from_ana(PlayChip(ANA, CHECK)))[-1].outcome == "success"


def test_a_seat_never_draws_from_a_lane(log):
    log.refuses(from_ana(Roll(ANA, "d6")), saying="fresh bits")
