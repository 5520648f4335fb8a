"""The commands about the log: given entries, when a typed statement, then exactly these facts."""

from rollbook.domain.log.commands import Cut, Dispute, End, Redo, Reveal, Ruling, Undo
from rollbook.domain.log.corrections.rulings import current_result
from rollbook.domain.log.entry import Amend
from rollbook.domain.log.events import (
    CutMade,
    DisputeOpened,
    EntryAmended,
    EntryRestored,
    EntryVoided,
    RulingGiven,
    SealOpened,
    SeedRevealed,
)
from rollbook.domain.table.commands import Add, Damage, Heal, Newcomer, Note, Roll, Setting
from rollbook.domain.table.events import DamageHealed, DamageMarked, NoteTaken, SessionEnded
from support.log import SEEDS, Log, said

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


def test_a_cut_is_folded_and_comes_from_a_player():
    assert given().when(Cut(ANA, "WALRUS")) == [CutMade(ANA, "walrus")]
    given().refuses(Cut(0, "walrus"), saying="must come from a player")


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


def test_reveal_opens_a_secret_and_each_seal_about_it():
    log = given(SECRET, Dispute(3))
    assert log.when(Reveal(3)) == [SealOpened(3, 3, "salt 3", "contents 3"), SealOpened(3, 4, "salt 4", "contents 4")]
    log.refuses(Reveal(3), saying="already revealed")


def test_reveal_all_waits_for_the_end_and_gives_the_screen_seed():
    given(SECRET).refuses(Reveal(), saying="waits for the end")
    assert given(SECRET, End()).when(Reveal()) == [
        SealOpened(3, 3, "salt 3", "contents 3"),
        SeedRevealed("screen", SEEDS.secret.hex()),
    ]


def test_the_end_gives_the_table_seed_and_stops_play():
    log = given()
    assert log.when(End()) == [SessionEnded(), SeedRevealed("table", SEEDS.table.hex())]
    log.refuses(ROLL, saying="has ended")
    assert log.when(Note("a good night")) == [NoteTaken("a good night")]
