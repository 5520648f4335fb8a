"""Seats, calls and joint dice: given entries, when a typed statement, then these facts."""

import pytest

from rollbook.domain.chance.generated import commitment
from rollbook.domain.kernel.value import replace
from rollbook.domain.log.commands import RenewKeys, TakeSeat, Undo, Unseat
from rollbook.domain.log.entry import Ask
from rollbook.domain.log.events import CallMade, KeysBegun, SeatRevoked, SeatTaken
from rollbook.domain.log.receipts import receipt_of
from rollbook.domain.table.commands import Add, Newcomer, Note, Roll, SetRules, Setting
from support.log import Log, from_ana, said, taking, with_bits
from support.rules import ANA, BO, OGRE

D6 = Roll(ANA, "d6")
NEW_SALT = "1" * 32


def given(*entries):
    """The cast is added at entry 2, so these begin at 3."""
    ogre = Newcomer(OGRE, "Ogre", npc=True, settings=(Setting("str", 4),), hidden=True)
    return Log("dice", Add((Newcomer(ANA, "Ana"), Newcomer(BO, "Bo"), ogre)), *entries)


def sent(statement, **fields):
    return replace(statement, request=replace(statement.request, **fields))


def test_taking_a_seat_begins_a_series_of_keys_whose_salt_is_not_told():
    taken, begun = given().when(taking(ANA))
    assert (taken, begun) == (SeatTaken(ANA, f"{ANA:064}"), KeysBegun(ANA, "", begun.commitment))


def test_a_seat_is_taken_only_while_it_is_free_and_seats_are_open():
    given(taking(ANA)).refuses(taking(ANA), saying="Someone already plays Ana")
    given(SetRules({"seats": "closed"})).refuses(taking(ANA), saying="closed the seats")


def test_a_revoked_secret_takes_no_seat_again():
    log = given(taking(ANA))
    assert log.when(Unseat((ANA,))) == [SeatRevoked(ANA)]
    log.refuses(from_ana(TakeSeat(ANA, f"{ANA:064}", NEW_SALT)), saying="new secret of its own")
    assert log.when(from_ana(TakeSeat(ANA, "f" * 64, NEW_SALT)))[0] == SeatTaken(ANA, "f" * 64)


def test_an_empty_seat_is_neither_revoked_nor_given_keys():
    given().refuses(Unseat((ANA,)), saying="Nobody has Ana's seat")
    given().refuses(RenewKeys(NEW_SALT), saying="Nobody is seated")


def test_a_joint_roll_opens_the_key_that_was_committed_to_and_commits_to_the_next():
    log = given()
    _, begun = log.when(taking(ANA))
    used, rolled, _ = log.when(with_bits(log, from_ana(D6)))
    assert commitment(bytes.fromhex(used.key)) == begun.commitment != used.commitment
    assert (rolled.source, rolled.address) == ("joint", None)


def test_a_key_serves_once_even_if_its_roll_is_undone():
    log = given(taking(ANA))
    roll = with_bits(log, from_ana(D6))
    log.when(roll)
    log.when(Undo())
    log.refuses(sent(roll, id="another-request"), saying="no longer the next")


def test_bits_count_only_if_they_were_sent_after_the_key_was_on_record():
    log = given(taking(ANA))
    early = sent(with_bits(log, from_ana(D6)), receipt=receipt_of(log.ledger.entry(2)))
    log.refuses(early, saying="a receipt from after its key")


def test_bits_count_only_for_the_dice_that_they_were_sent_for():
    log = given(taking(ANA))
    log.refuses(
        replace(with_bits(log, from_ana(D6)), command=Roll(ANA, "d20")), saying="changed while you were rolling"
    )


def test_a_call_draws_nothing():
    assert given().when(Ask(D6, ANA)) == [CallMade(ANA)]


@pytest.mark.parametrize(
    ("call", "saying"), [(Ask(Note("hello"), ANA), "A call asks for a roll"), (Ask(D6, OGRE), "has no seat")]
)
def test_a_call_asks_a_player_for_a_roll(call, saying):
    given().refuses(call, saying=saying)


def test_a_withdrawn_call_takes_no_answer_and_an_answered_one_cannot_be_withdrawn():
    given(Ask(D6, ANA), Undo()).refuses(said(D6, "4", call=3), saying="withdrawn at entry 4")
    given(Ask(D6, ANA), said(D6, "4", call=3)).refuses(Undo(3), saying="Undo that first")


def test_a_call_that_reads_a_hidden_sheet_is_sealed():
    assert given().decide(Ask(Roll(OGRE, "d6+@str"), ANA)).seal.sheets == (OGRE,)
