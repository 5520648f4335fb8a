"""Cuts and the end: given entries, when a typed statement, then exactly these facts."""

from rollbook.domain.log.commands import Cut, End
from rollbook.domain.log.events import (
    CutMade,
    SeedRevealed,
)
from rollbook.domain.table.commands import Add, Newcomer, Note, Roll
from rollbook.domain.table.events import NoteTaken, SessionEnded
from support.log import SEEDS, Log, said

ANA = 1
ADD_ANA = Add((Newcomer(ANA, "Ana"),))
ROLL = said(Roll(ANA, "1d6", 4), "3")


def given(*entries):
    """Ana is added at entry 2, so these begin at 3."""
    return Log("dice", ADD_ANA, *entries)


def test_a_cut_is_folded_and_comes_from_a_player():
    assert given().when(Cut(ANA, "WALRUS")) == [CutMade(ANA, "walrus")]
    given().refuses(Cut(0, "walrus"), saying="must come from a player")


<<<<<<< HEAD
=======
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


>>>>>>> main
def test_the_end_gives_the_table_seed_and_stops_play():
    log = given()
    assert log.when(End()) == [SessionEnded(), SeedRevealed("table", SEEDS.table.hex())]
    log.refuses(ROLL, saying="has ended")
    assert log.when(Note("a good night")) == [NoteTaken("a good night")]
