"""Corrections and rulings: given entries, when a typed statement, then exactly these facts."""

import pytest

from rollbook.domain.log.commands import Cut, Dispute, Redo, Ruling, Undo
from rollbook.domain.log.corrections.rulings import current_result
from rollbook.domain.log.entry import Amend
from rollbook.domain.log.events import (
    DisputeOpened,
    EntryAmended,
    EntryPlaced,
    EntryRestored,
    EntryVoided,
    RulingGiven,
)
from rollbook.domain.table.commands import Add, Damage, Heal, Newcomer, Note, Roll, Setting
from rollbook.domain.table.events import DamageHealed, DamageMarked
from support.log import Log, said

ANA = 1
ADD_ANA = Add((Newcomer(ANA, "Ana"),))
ROLL = said(Roll(ANA, "1d6", 4), "3")
SECRET = said(Note("a trap"), secret=True)


def given(*entries):
    """Ana is added at entry 2, so these begin at 3."""
    return Log("dice", ADD_ANA, *entries)


def test_undo_voids_the_latest_line_of_play_and_passes_over_a_cut():
    log = given(Damage((ANA,), 2), Cut(ANA, "walrus"))
    assert log.when(Undo()) == [EntryVoided(3)]
    assert log.ledger.table.cast[ANA].damage == 0


def test_undo_to_voids_all_that_is_still_in_force_after_an_entry():
    log = given(Note("a"), Note("b"), Undo(), Note("c"))
    assert log.when(Undo(to=2)) == [EntryVoided(3), EntryVoided(6)]


def test_undoing_an_entry_voids_its_amendments():
    assert given(Note("a"), Amend(3, said(Note("b")))).when(Undo(3)) == [EntryVoided(3), EntryVoided(4)]


def test_an_undo_restates_the_later_entries_that_it_changes():
    log = given(Damage((ANA,), 2), Heal((ANA,), 2))
    assert log.when(said(Undo(3), rejudge=True)) == [EntryVoided(3)]
    assert log.restated == {4: [DamageHealed(ANA, 0)]}


def test_a_correction_that_changes_a_later_result_waits_for_rejudge():
    log = given(Add((Newcomer(2, "Bo", settings=(Setting("str", 1),)),)), said(Roll(2, "1d6+@str", 4), "3"))
    weaker = Amend(3, said(Add((Newcomer(2, "Bo", settings=(Setting("str", 0),)),))))
    log.refuses(weaker, saying="would change later results")
    assert log.when(said(weaker, rejudge=True)) == [EntryAmended(3)]
    assert current_result(log.ledger, 4).result.outcome == "failure"


def test_an_undo_cannot_make_a_later_entry_impossible():
    given(ROLL).refuses(said(Undo(2), rejudge=True), saying="make entry 3 impossible")


def test_redo_restores_what_the_last_undo_voided():
    assert given(Note("a"), Note("b"), Undo(to=2)).when(Redo()) == [EntryRestored(3), EntryRestored(4)]


def test_redo_lapses_when_play_goes_on():
    given(Note("a"), Undo(), Note("b")).refuses(Redo(), saying="nothing to redo")


def test_an_amendment_restates_its_entry():
    log = given(Damage((ANA,), 2))
    assert log.when(Amend(3, said(Damage((ANA,), 5)))) == [EntryAmended(3)]
    assert log.restated == {3: [DamageMarked(ANA, 5)]}


def test_an_amendment_keeps_the_faces():
    log = given(ROLL, Amend(3, said(Roll(ANA, "1d6+1", 4))))
    rolled, result = log.restated[3]
    assert (rolled, result.outcome) == (log.ledger.entry(3).facts[0], "success")


def test_an_amendment_cannot_change_generated_faces_or_secrecy():
    given(Roll(ANA, "1d6")).refuses(Amend(3, said(Roll(ANA, "1d6"), "6")), saying="cannot be changed")
    given(SECRET).refuses(Amend(3, said(Note("open"))), saying="Keep --secret on")


def test_a_dispute_names_its_entry_and_who_raised_it():
    assert given(ROLL).when(Dispute(3, ANA)) == [DisputeOpened(3, ANA)]
    given(ROLL).refuses(Dispute(3, 9), saying="has not been added")


def test_a_ruling_overturns_a_roll():
    log = given(ROLL)
    assert log.when(Ruling(3, "success")) == [RulingGiven(3, "success")]
    assert current_result(log.ledger, 3).result.outcome == "success"


def test_what_is_not_a_roll_takes_only_stands_and_only_when_disputed():
    given(Note("a")).refuses(Ruling(3, "stands"), saying="is not a roll")
    given(Note("a"), Dispute(3)).refuses(Ruling(3, "failure"), saying="is not a roll")
    assert given(Note("a"), Dispute(3)).when(Ruling(3, "stands")) == [RulingGiven(3, "stands")]


def test_a_ruling_lapses_when_its_roll_is_amended_and_is_back_when_that_is_undone():
    log = given(ROLL, Ruling(3, "success"), Amend(3, said(Roll(ANA, "1d6", 5))))
    assert current_result(log.ledger, 3).result.outcome == "failure"
    log.when(Undo())
    assert current_result(log.ledger, 3).result.outcome == "success"


def test_a_forgotten_line_is_placed_and_what_follows_is_judged_again():
    log = given(Heal((ANA,), 2))
    assert log.when(said(Damage((ANA,), 5), after=2, rejudge=True)) == [EntryPlaced(2), DamageMarked(ANA, 5)]
    assert log.restated == {3: [DamageHealed(ANA, 2)]}


def test_a_missing_face_is_drawn_only_on_request():
    log, with_two = given(Roll(ANA, "1d6")), said(Roll(ANA, "2d6"))
    log.refuses(Amend(3, with_two), saying="add --draw")
    amended, drawn = log.when(Amend(3, with_two, draw=True))
    assert amended == EntryAmended(3)
    assert log.restated[3][0].faces == log.ledger.entry(3).facts[0].faces + drawn.faces


@pytest.mark.parametrize(
    ("command", "saying"),
    [
        (Undo(0), "no entry 0"),
        (Undo(99), "no entry 99"),
        (Undo(1), "not of play, and cannot be undone"),
        (Undo(3), "not of play, and cannot be undone"),
        (Undo(5), "not of play, and cannot be undone"),
        (Undo(4), "undone at entry 5, so it cannot be undone"),
        (Amend(3, said(Note("b"))), "not of play, and cannot be amended"),
        (Amend(4, said(Note("b"))), "undone at entry 5, so it cannot be amended"),
    ],
)
def test_only_play_that_is_in_force_can_be_corrected(command, saying):
    given(Cut(ANA, "walrus"), Note("a"), Undo()).refuses(command, saying=saying)
